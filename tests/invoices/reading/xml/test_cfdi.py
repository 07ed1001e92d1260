import pytest

from invoices.reading import Unreadable
from tests.support.documents import arithmetic_gaps, invoice_in, stated

UUID = "E403F396-0000-4625-ADB4-BB436B00789F"
CFDI = f"""Comprobante[Version=4.0][Serie=A][Folio=12][Fecha=2026-11-17T09:30:00][Moneda=MXN][TipoDeComprobante=I]\
[SubTotal=1100][Descuento=100][Total=1090]{{
CfdiRelacionados/CfdiRelacionado[UUID=aa-1]{{}} Emisor[Rfc=AAA010101AAA][Nombre=Hotel Sol]{{}}
Receptor[Rfc=XAXX010101000]{{}}
Conceptos/Concepto[Cantidad=2][ValorUnitario=550][Importe=1100][Descuento=100]{{
  Impuestos/Traslados/Traslado[Impuesto=002][TipoFactor=Tasa][TasaOCuota=0.160000][Importe=160]{{}}}}
Impuestos[TotalImpuestosTrasladados=160][TotalImpuestosRetenidos=100]{{
  Traslados/Traslado[Base=1000][Impuesto=002][TasaOCuota=0.160000][Importe=160]{{}}}}
Complemento{{TimbreFiscalDigital[UUID={UUID.lower()}]{{}}
  ImpuestosLocales[TotaldeTraslados=30][TotaldeRetenciones=0]{{
    TrasladosLocales[ImpLocTrasladado=ISH][TasadeTraslado=3][Importe=30]{{}}}}}}
Addenda/Datos[ordenDeCompra=4500012]{{}}}}"""


def test_discounts_local_tax_and_withholding():
    invoice = invoice_in(CFDI)
    assert stated(invoice, "invoice_number", "fiscal_id", "po_number") == ("A-12", UUID, "4500012")
    assert stated(invoice, "net", "tax", "withholding", "total") == ("1000", "190", "100", "1090")
    assert [stated(tax, "name", "rate") for tax in invoice.taxes] == [("IVA", "16"), ("ISH", "3")]
    assert not arithmetic_gaps(invoice)


def test_a_credit_note_with_no_folio_goes_by_its_uuid():
    invoice = invoice_in(CFDI.replace("Comprobante=I", "Comprobante=E").replace("[Folio=12]", ""))
    assert stated(invoice, "kind", "invoice_number", "credited_invoice_number") == ("credit_note", UUID, "AA-1")


@pytest.mark.parametrize(("relation", "replaced"), [("04", "AA-1"), ("07", None)])
def test_a_substitution_names_what_it_replaces(relation, replaced):
    related = f"CfdiRelacionados[TipoRelacion={relation}]{{CfdiRelacionado[UUID=aa-1]{{}}}}"
    invoice = invoice_in(CFDI.replace("CfdiRelacionados/CfdiRelacionado[UUID=aa-1]{}", related))
    assert invoice.replaced_invoice_number == replaced


def test_version_3_2():
    invoice = invoice_in(
        "Comprobante[folio=38][fecha=2015-02-18T11:49:20][Moneda=Pesos][tipoDeComprobante=ingreso][subTotal=110]"
        "[descuento=10][total=116]{Emisor[rfc=AAA010101AAA]{} Conceptos/Concepto[cantidad=1][valorUnitario=110]"
        "[importe=110]{} Impuestos/Traslados/Traslado[impuesto=IVA][tasa=16.00][importe=16]{}}"
    )
    assert stated(invoice, "invoice_number", "currency", "net", "tax") == ("38", "MXN", "100", "16")
    assert not arithmetic_gaps(invoice)


@pytest.mark.parametrize(("letter", "word"), [("P", "pago"), ("N", "nómina"), ("T", "traslado")])
def test_other_receipts_are_named(letter, word):
    with pytest.raises(Unreadable, match=word):
        invoice_in(CFDI.replace("Comprobante=I", f"Comprobante={letter}"))
