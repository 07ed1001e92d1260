"""Purchasing data and matching UBL invoices in any quantity, for tests and benchmarks of volume."""

from decimal import Decimal

from stdnum.es import cif

BUYER = "ESB29141777"
PRICE = Decimal(10)


def tax_id(vendor):
    body = f"B{5_000_000 + vendor}"
    return f"ES{body}{cif.calc_check_digits(body)[0]}"


def tables(vendors, orders, quantity):
    """Orders `PO-0`… spread over the vendors, each for one line, received in full."""
    rows = {
        "vendors": ["name,tax_id", *(f"Vendor {n},{tax_id(n)}" for n in range(vendors))],
        "orders": [
            "po_number,line,vendor_tax_id,currency,item_code,description,quantity,unit_price",
            *(f"PO-{n},1,{tax_id(n % vendors)},EUR,BOX,Box,{quantity},{PRICE}" for n in range(orders)),
        ],
        "receipts": ["receipt_number,po_number,line,quantity", *(f"R-{n},PO-{n},1,{quantity}" for n in range(orders))],
    }
    return {table: "\n".join(lines).encode() for table, lines in rows.items()}


def stock(workspace, vendors, orders, quantity):
    for table, content in tables(vendors, orders, quantity).items():
        workspace.purchasing.import_file(workspace.accounts.actor(), table, f"{table}.csv", content)


def ubl(number, vendor, order, quantity, day="2026-11-10"):
    def amount(tag, value):
        return f'<cbc:{tag} currencyID="EUR">{value:.2f}</cbc:{tag}>'

    def party(role, identifier):
        scheme = f"<cbc:CompanyID>{identifier}</cbc:CompanyID><cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme>"
        inner = f"<cac:Party><cac:PartyTaxScheme>{scheme}</cac:PartyTaxScheme></cac:Party>"
        return f"<cac:Accounting{role}Party>{inner}</cac:Accounting{role}Party>"

    net, schema = PRICE * quantity, "urn:oasis:names:specification:ubl:schema:xsd"
    tax = net * Decimal("0.21")
    return f"""<Invoice xmlns="{schema}:Invoice-2" xmlns:cac="{schema}:CommonAggregateComponents-2"
      xmlns:cbc="{schema}:CommonBasicComponents-2">
    <cbc:ID>{number}</cbc:ID><cbc:IssueDate>{day}</cbc:IssueDate>
    <cbc:DocumentCurrencyCode>EUR</cbc:DocumentCurrencyCode>
    <cac:OrderReference><cbc:ID>PO-{order}</cbc:ID></cac:OrderReference>
    {party("Supplier", tax_id(vendor))}{party("Customer", BUYER)}
    <cac:TaxTotal>{amount("TaxAmount", tax)}<cac:TaxSubtotal>{amount("TaxableAmount", net)}{amount("TaxAmount", tax)}
      <cac:TaxCategory><cbc:Percent>21</cbc:Percent></cac:TaxCategory></cac:TaxSubtotal></cac:TaxTotal>
    <cac:LegalMonetaryTotal>{amount("TaxExclusiveAmount", net)}{amount("TaxInclusiveAmount", net + tax)}
      {amount("PayableAmount", net + tax)}</cac:LegalMonetaryTotal>
    <cac:InvoiceLine><cbc:ID>1</cbc:ID><cbc:InvoicedQuantity>{quantity}</cbc:InvoicedQuantity>
      {amount("LineExtensionAmount", net)}<cac:Item><cbc:Name>Box</cbc:Name></cac:Item>
      <cac:Price>{amount("PriceAmount", PRICE)}</cac:Price></cac:InvoiceLine>
    </Invoice>""".encode()
