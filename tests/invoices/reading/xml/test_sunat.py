from decimal import Decimal

from tests.support.documents import arithmetic_gaps, invoice_in, stated, ubl

IGV = "TaxCategory/TaxScheme{ID{1000} Name{IGV}}"
LINE = "InvoiceLine{InvoicedQuantity{5} LineExtensionAmount{500} Price/PriceAmount{100}}"


def igv(base, amount, more=""):
    return (
        f"TaxTotal{{TaxAmount{{{amount}}} TaxSubtotal{{TaxableAmount{{{base}}} TaxAmount{{{amount}}} {IGV}}} {more}}}"
    )


def coded(code, amount, charge="false"):
    return f"AllowanceCharge{{ChargeIndicator{{{charge}}} AllowanceChargeReasonCode{{{code}}} Amount{{{amount}}}}}"


def peruvian(totals="LineExtensionAmount{500} TaxInclusiveAmount{590} PayableAmount{590}", version="2.1", **parts):
    usual = {
        "head": f"UBLVersionID{{{version}}} ID{{F001-9}} DocumentCurrencyCode{{PEN}}",
        "seller": "AccountingSupplierParty/Party/PartyIdentification/ID[schemeID=6]{20820402228}",
        "buyer": "AccountingCustomerParty{CustomerAssignedAccountID{-} AdditionalAccountID{0}}",
        "payment": "PaymentMeans/PayeeFinancialAccount/ID{00217380337141939954}",
        "tax": igv(500, 90),
        "totals": f"LegalMonetaryTotal{{{totals}}}",
        "lines": LINE,
    }
    return invoice_in(ubl(**usual | parts))


def test_the_detraction_account_is_no_bank_account():
    invoice = peruvian(
        extra="""PaymentMeans{ID{Detraccion} PayeeFinancialAccount/ID{00-024-080773}}
            PaymentTerms{ID{Detraccion} PaymentPercent{4} Amount{23.60}}
            PaymentTerms{ID{FormaPago} Amount{566.40} PaymentDueDate{2027-01-15}}"""
    )
    assert stated(invoice.detraction, "rate", "amount", "account") == ("4", "23.60", "00-024-080773")
    assert stated(invoice, "bank_accounts", "due_date") == (["00217380337141939954"], "2027-01-15")
    assert stated(invoice, "vendor_tax_id", "vendor_country", "buyer_tax_id") == ("20820402228", "PE", None)


def test_a_detraction_hides_no_other_account():
    extra = "PaymentTerms{ID{Detraccion} PaymentPercent{4}} PayeeParty/FinancialAccount/ID{00219400000000000011}"
    assert "00219400000000000011" in peruvian(extra=extra).bank_accounts


def test_a_free_item_costs_nothing():
    free = "TaxSubtotal{TaxableAmount{50} TaxAmount{9} TaxCategory/TaxScheme/ID{9996}}"
    gift = f"InvoiceLine{{InvoicedQuantity{{1}} LineExtensionAmount{{50}} TaxTotal{{{free}}} Price/PriceAmount{{0}}}}"
    invoice = peruvian(lines=LINE + gift, tax=igv(500, 90, free))
    assert ([line.amount for line in invoice.lines], arithmetic_gaps(invoice)) == ([500, 0], {})


def test_discounts_before_and_after_tax():
    invoice = peruvian(
        "LineExtensionAmount{400} TaxInclusiveAmount{472} AllowanceTotalAmount{12} PayableAmount{460}",
        extra=coded("02", 100) + coded("03", 12),
        tax=igv(400, 72),
    )
    assert (invoice.net, invoice.total, arithmetic_gaps(invoice)) == (400, 460, {})


def test_a_charge_with_no_code_of_sunats_is_read_as_in_standard_ubl():
    invoice = peruvian(
        "LineExtensionAmount{500} TaxExclusiveAmount{600} TaxInclusiveAmount{708} PayableAmount{708}",
        extra="AllowanceCharge{ChargeIndicator{true} AllowanceChargeReason{Flete} Amount{100}}",
        tax=igv(600, 108),
    )
    assert (invoice.net, invoice.total, arithmetic_gaps(invoice)) == (600, 708, {})
    assert [(each.kind, each.amount, each.after_tax) for each in invoice.adjustments] == [("charge", 100, False)]


def test_an_advance_is_prepaid():
    invoice = peruvian(
        "LineExtensionAmount{500} TaxInclusiveAmount{590} PrepaidAmount{118} PayableAmount{472}",
        extra=coded("04", 100),
        tax=igv(400, 72),
    )
    assert (invoice.total, invoice.prepaid, invoice.payable, arithmetic_gaps(invoice)) == (590, 118, 472, {})


def test_withholding_lowers_the_payable_and_perception_raises_it():
    withheld, perceived = peruvian(extra=coded("62", "17.70")), peruvian(extra=coded("51", "11.80", "true"))
    assert (withheld.total, withheld.payable, arithmetic_gaps(withheld)) == (590, Decimal("572.30"), {})
    assert (perceived.total, perceived.payable) == (590, Decimal("601.80"))
    assert "11.80 PEN" in perceived.notes[0]


def test_a_note_with_only_a_payable_takes_its_net_from_the_tax_bases():
    invoice = peruvian("PayableAmount{590}")
    assert (invoice.net, invoice.total, arithmetic_gaps(invoice)) == (500, 590, {})


def test_version_2_0_keeps_its_figures_in_an_extension():
    invoice = peruvian(
        "PayableAmount{590}",
        version="2.0",
        seller="AccountingSupplierParty{CustomerAssignedAccountID{20820402228} AdditionalAccountID{6}}",
        extra="""UBLExtensions/UBLExtension/ExtensionContent/AdditionalInformation{
            AdditionalMonetaryTotal{ID{1001} PayableAmount{500}} AdditionalMonetaryTotal{ID{1004} PayableAmount{77}}
            AdditionalMonetaryTotal{ID{2003} PayableAmount{59} Percent{10}}
            AdditionalProperty{ID{3001} Value{192-1}}}""",
        lines=f"""InvoiceLine{{InvoicedQuantity{{5}} LineExtensionAmount{{500}} {coded("", 30)} Price/PriceAmount{{100}}
            TaxTotal/TaxSubtotal{{Percent{{0.18}} {IGV}}}}}""",
    )
    assert (invoice.vendor_tax_id, invoice.net, invoice.total, arithmetic_gaps(invoice)) == (
        "20820402228",
        500,
        590,
        {},
    )
    assert stated(invoice.detraction, "rate", "amount", "account") == ("10", "59", "192-1")
    assert invoice.lines[0].tax_rate == 18


def test_a_fee_receipt_withholds_instead_of_charging():
    line = "InvoiceLine{InvoicedQuantity{0} LineExtensionAmount{0} TaxTotal/TaxSubtotal/TaxCategory/ID{RET 4TA}}"
    invoice = peruvian("LineExtensionAmount{0} PayableAmount{1840}", version="", tax=igv(2000, 160), lines=line)
    assert (invoice.net, invoice.tax, invoice.withholding, arithmetic_gaps(invoice)) == (2000, 0, 160, {})
