"""The invoice queue, the review screen, and the invoice widgets that other pages use."""
