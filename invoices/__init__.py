"""Reading supplier invoices, matching them to orders, deciding and booking them."""

from agent.language import add_catalogues

add_catalogues(__file__)
