import pytest

from invoices.reading import Unreadable, unpack
from tests.support.documents import ACCOUNT, arithmetic_gaps, invoice_in, stated, tags

INVOICE = """Invoice{InvoiceHeader{InvoiceNumber{7} InvoiceSeriesCode{26A} InvoiceClass{OO}}
InvoiceIssueData{IssueDate{2026-11-17} InvoiceCurrencyCode{EUR}}
TaxesOutputs/Tax{TaxTypeCode{01} TaxRate{21} TaxableBase/TotalAmount{100} TaxAmount/TotalAmount{21}}
InvoiceTotals{TotalGrossAmountBeforeTaxes{100} TotalTaxOutputs{21} TotalTaxesWithheld{19} InvoiceTotal{102}
  TotalExecutableAmount{102}}
Items/InvoiceLine{ReceiverTransactionReference{OC-3} SequenceNumber{2.0} Quantity{11} UnitPriceWithoutTax{10}
  DiscountsAndRebates/Discount/DiscountAmount{10} GrossAmount{100}}
PaymentDetails/Installment{InstallmentDueDate{2026-12-17} AccountToBeCredited/IBAN{ACCOUNT}}}""".replace(
    "ACCOUNT", ACCOUNT
)


def facturae(*invoices):
    seller = "TaxIdentification{ResidenceTypeCode{R} TaxIdentificationNumber{12345678Z}}"
    seller += "Individual{Name{Ana} FirstSurname{Gil} SecondSurname{Paz}}"
    body = tags(f"Parties/SellerParty{{{seller}}} Invoices{{{' '.join(invoices)}}} Signature{{}}")
    return f'<fe:Facturae xmlns:fe="http://www.facturae.es/Facturae/2014/v3.2.1/Facturae">{body}</fe:Facturae>'.encode()


def test_a_freelancers_invoice():
    invoice = invoice_in(facturae(INVOICE))
    assert stated(invoice, "invoice_number", "vendor_name", "vendor_country") == ("26A-7", "Ana Gil Paz", "ES")
    assert (invoice.po_number, invoice.lines[0].order_line, invoice.bank_accounts) == ("OC-3", "2", [ACCOUNT])


@pytest.mark.parametrize(("total", "after"), [(102, True), (121, False)])
def test_irpf_may_be_in_the_total_or_not(total, after):
    invoice = invoice_in(facturae(INVOICE.replace("InvoiceTotal{102}", f"InvoiceTotal{{{total}}}")))
    assert (invoice.total, invoice.total_after_withholding, invoice.payable) == (total, after, 102)
    assert not arithmetic_gaps(invoice)


@pytest.mark.parametrize("stated_tax", ["26.2", "21"])
def test_recargo_is_tax_whether_or_not_the_summary_counts_it(stated_tax):
    surcharge = "TaxRate{21} EquivalenceSurcharge{5.2} EquivalenceSurchargeAmount/TotalAmount{5.2}"
    source = INVOICE.replace("TaxRate{21}", surcharge).replace("{102}", "{107.2}")
    invoice = invoice_in(facturae(source.replace("TotalTaxOutputs{21}", f"TotalTaxOutputs{{{stated_tax}}}")))
    assert (stated(invoice, "tax"), arithmetic_gaps(invoice)) == (("26.2",), {})


@pytest.mark.parametrize(("total", "expected"), [(-102, ("credit_note", "26A-5")), (102, ("invoice", None))])
def test_a_corrective_invoice_is_a_credit_when_negative(total, expected):
    corrective = "InvoiceClass{OR} Corrective{InvoiceNumber{5} InvoiceSeriesCode{26A}}"
    source = INVOICE.replace("InvoiceClass{OO}", corrective).replace("{102}", f"{{{total}}}")
    assert stated(invoice_in(facturae(source)), "kind", "credited_invoice_number") == expected


def test_a_batch_loses_no_invoice():
    batch = facturae(*(INVOICE.replace("InvoiceNumber{7}", f"InvoiceNumber{{{n}}}") for n in (7, 8, 9)))
    found = {member.name: invoice_in(member.content).invoice_number for member in unpack("b.xsig", batch)}
    assert found == {"b.xsig/1.xml": "26A-7", "b.xsig/2.xml": "26A-8", "b.xsig/3.xml": "26A-9"}
    with pytest.raises(Unreadable, match="3 invoices"):
        invoice_in(batch)
