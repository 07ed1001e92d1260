"""Accuracy and speed of the page reader on generated layouts: `python -m benchmarks.layouts --help`."""

import argparse
import statistics
import time
from collections import Counter

from invoices.reading.knowledge import Knowledge
from invoices.reading.layout import read_pages
from tests.support.layouts import Books, compare, draw, make_bill, pages_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--books", action="store_true", help="let the reader know the buyer, vendor and order")
    parser.add_argument("--faults", action="store_true", help="list each wrong or unverified value")
    options = parser.parse_args()

    tally, seconds = Counter[str](), []
    for seed in range(options.first, options.first + options.count):
        bill = make_bill(seed)
        pdf = draw(bill)
        start = time.process_time()
        reading = read_pages(pages_of(pdf), Books(bill) if options.books else Knowledge())
        seconds.append(time.process_time() - start)
        for field, (got, right, verified) in compare(bill, reading).items():
            tally.update(fields=1, right=got == right, verified=verified, misled=verified and got != right)
            if options.faults and got != right:
                if field == "lines" and len(got) == len(right):
                    got, right = next(pair for pair in zip(got, right, strict=True) if pair[0] != pair[1])
                elif field == "lines":
                    got, right = len(got), len(right)
                print(f"{seed} {field}: {got}, not {right}{' (VERIFIED)' * verified}")
            elif options.faults and not verified:
                print(f"{seed} {field}: unverified")
    print(
        f"{tally['right']}/{tally['fields']} fields right ({tally['right'] / tally['fields']:.1%}); "
        f"{tally['misled']} wrong among {tally['verified']} verified; "
        f"median {statistics.median(seconds) * 1000:.0f} ms of CPU from PDF bytes to reading"
    )


if __name__ == "__main__":
    main()
