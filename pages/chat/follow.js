// Keeps the latest step in view, then the start of the answer, until the reader scrolls or clicks.
(() => {
  const main = document.querySelector(".stMain");
  window.chatFollower?.disconnect();
  const follower = (window.chatFollower = new ResizeObserver(() => {
    const latest = [...main.querySelectorAll(".stChatMessage")].pop();
    if (!latest) return follower.disconnect();
    const outcome = latest.querySelector("[class*=st-key-outcome]");
    main.scrollBy(0, outcome ? outcome.getBoundingClientRect().top - 120 : main.scrollHeight);
  }));
  follower.observe(main.querySelector(".stMainBlockContainer"));
  for (const input of ["wheel", "touchmove", "pointerdown", "keydown"])
    main.addEventListener(input, () => follower.disconnect(), { once: true, passive: true });
})();
