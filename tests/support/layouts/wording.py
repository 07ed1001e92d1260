"""How invoices word things in each language. Alternatives are parted by `|`."""

_WORDING = {
    "es": {
        "invoice": "FACTURA|Factura|FACTURA ELECTRÓNICA|Factura de venta|FACTURA COMERCIAL|F A C T U R A",
        "credit_note": "NOTA DE CRÉDITO|Factura rectificativa|NOTA DE CRÉDITO ELECTRÓNICA|FACTURA DE ABONO|ABONO",
        "pro_forma": "FACTURA PROFORMA|Factura pro forma|PROFORMA",
        "quote": "PRESUPUESTO|COTIZACIÓN",
        "number": "Nº factura|Número|Factura N.º|N° de factura|Nro. comprobante|Núm.|Folio|Nº documento|Documento|"
        "Serie y número|Número de factura|Factura|Nº Fra.|Comprobante",
        "date": "Fecha|Fecha de emisión|F. emisión|Fecha factura|Emitida el|Fecha de expedición|Fecha de la factura",
        "due": "Vencimiento|Fecha de vencimiento|Vence|F. Vto.|Fecha límite de pago|Pagar antes del",
        "order": "Pedido|Orden de compra|Su pedido|O/C|Nº de pedido|Ref. pedido|Su referencia|N° O.C.|Orden|S/Ref.",
        "credited": "Factura rectificada|Documento que modifica|Rectifica a|Factura original|Doc. afectado|"
        "Comprobante de referencia|Factura que se abona",
        "other": "Nº cliente|Albarán|Guía de remisión|Contrato|Cód. vendedor",
        "other_date": "Fecha de entrega|Fecha del pedido|Fecha de operación|Fecha de despacho",
        "currency": "Moneda|Divisa|Tipo de moneda",
        "vendor": "Emisor|Proveedor|DATOS DEL EMISOR|De",
        "buyer": "Cliente|Señor(es)|Facturar a|DATOS DEL CLIENTE|Receptor|Adquiriente|Destinatario|Razón social|Para",
        "position": "#|Ítem|Nº|Pos.|Lín.",
        "code": "Código|Ref.|Cód.|SKU|Referencia|Artículo|Clave",
        "description": "Descripción|Concepto|Detalle|Producto / Servicio|Descripción del artículo|Denominación",
        "quantity": "Cantidad|Cant.|Uds.|Unidades|Ctd.",
        "unit": "U.M.|Unidad|Unidad de medida|Medida",
        "price": "Precio|P. Unit.|Valor unitario|Precio unitario|V. unitario|Precio/ud.|P.U.|Tarifa|Vr. Unitario",
        "line_discount": "Dto.|% Dto.|Descuento|Dscto. %|% Bonif.",
        "rate": "{tax}|% {tax}|{tax} %|Impuesto",
        "amount": "Importe|Total|Valor venta|Subtotal|Monto|Total línea|Neto|Valor total",
        "subtotal": "Subtotal|Suma|Importe bruto|Total bruto",
        "discount": "Descuento|Dto. pronto pago|Descuento global",
        "charge": "Portes|Gastos de envío|Flete",
        "net": "Base imponible|Subtotal|Op. gravada|Neto|Total sin {tax}|Valor de venta|Importe neto|Sub Total|"
        "Total neto",
        "tax": "{tax} {rate}%|{tax} ({rate}%)|{tax}|Cuota {tax} {rate} %|{rate}% {tax}|Total {tax}|Impuestos",
        "withholding": "Retención IRPF {rate}%|IRPF -{rate}%|Retención ({rate}%)",
        "total": "TOTAL|Total factura|Importe total|Total a pagar|TOTAL A PAGAR|Total con {tax}|Monto total|"
        "Total general",
        "prepaid": "Anticipo|Entregado a cuenta|Pagado",
        "payable": "Pendiente de pago|Saldo a pagar|Total a pagar",
        "breakdown": "Base imponible;% {tax};Cuota|Base;Tipo;Importe {tax}",
        "carried": "Suma y sigue|Van",
        "pay": "Forma de pago: transferencia a|Cuenta|Datos bancarios|Abonar en la cuenta|Nº de cuenta",
        "notes": "Gracias por su confianza.|Pago a 30 días fecha factura. Recargo del 1,5% mensual por demora.|"
        "Inscrita en el Registro Mercantil, tomo 4521, folio 87, hoja M-73412|Este documento no es un presupuesto.",
        "goods": "Papel A4 80 g caja|Tornillo hexagonal M8 x 40|Transporte de mercancía a planta|Disco SSD 1 TB|"
        "Servicio de mantenimiento preventivo de equipos de climatización en la sede central|Cable 3 x 2,5 mm|"
        "Base de monitor regulable|Aceite 5 L|Licencia anual 2026|Seguro de equipos|Pintura blanca mate 15 kg|"
        "Limpieza total de oficinas|Cinta de embalaje 48 mm",
        "months": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    },
    "en": {
        "invoice": "INVOICE|Invoice|TAX INVOICE|Sales Invoice|Commercial Invoice|I N V O I C E",
        "credit_note": "CREDIT NOTE|Credit Memo",
        "pro_forma": "PRO FORMA INVOICE|Proforma",
        "quote": "QUOTATION|Estimate",
        "number": "Invoice no.|Invoice #|Invoice Number|Number|No.|Document no.|Inv. No|Invoice ID|Invoice|Our ref.",
        "date": "Date|Invoice date|Date of issue|Issued|Issue Date|Dated|Billing date",
        "due": "Due date|Due|Payment due|Date due|Pay by",
        "order": "PO number|Purchase order|P.O. #|Your order|Customer PO|Order no.|Your ref.|PO|Order ref",
        "credited": "Original invoice|Against invoice|Credit for invoice|Applies to|Invoice being credited",
        "other": "Customer ID|Delivery note|Contract no.|Tracking number|Sales rep code",
        "other_date": "Delivery date|Order date|Ship date|Dispatch date",
        "currency": "Currency",
        "vendor": "From|Seller|Supplier|Sold by",
        "buyer": "Bill to|BILL TO|Customer|Sold to|Invoice to|Client|To|Billed to|Buyer",
        "position": "#|No.|Line|Sl. No.",
        "code": "SKU|Item|Code|Part no.|Item code|Product ID",
        "description": "Description|Item description|Details|Product / Service|Particulars|Activity",
        "quantity": "Qty|Quantity|Units|Hrs/Qty|QTY.",
        "unit": "UoM|Unit",
        "price": "Unit price|Rate|Price|Unit cost|Price each|Net price",
        "line_discount": "Disc.|Discount|Disc %",
        "rate": "{tax}|{tax} %|Tax rate",
        "amount": "Amount|Total|Line total|Net amount|Ext. price|Net",
        "subtotal": "Subtotal|Sub Total|Goods total",
        "discount": "Discount|Less discount",
        "charge": "Shipping|Freight|Shipping & handling",
        "net": "Subtotal|Net total|Total excl. {tax}|Taxable amount|Total before tax|Net amount|Untaxed Amount",
        "tax": "{tax} {rate}%|{tax} ({rate}%)|{tax}|{tax} @ {rate}%|Total {tax}|{tax} amount",
        "withholding": "Withholding {rate}%|Less tax withheld ({rate}%)",
        "total": "Total|TOTAL|Total due|Amount due|Grand total|Invoice total|Total incl. {tax}|Balance due|"
        "Total payable",
        "prepaid": "Amount paid|Deposit|Less payments",
        "payable": "Balance due|Amount due",
        "breakdown": "Net;Rate;{tax} amount|Taxable amount;{tax} %;{tax}",
        "carried": "Carried forward|Page total",
        "pay": "Please pay to|Bank account|Payment details|Remit to account",
        "notes": "Thank you for your business!|Terms: net 30. A charge of 1.5% a month applies to late payments.|"
        "Please quote the invoice number with your payment.|Questions? Call 555 010 4422 between 9:00 and 17:30",
        "goods": "Copy paper A4 80 gsm|Hex bolt M8 x 40|Freight to site|SSD 1 TB|Cable 3 x 2.5 mm|Total care plan|"
        "Preventive maintenance of the air conditioning units at the head office building|Tax return preparation|"
        "Annual licence 2026|Safety net 4 m|Consulting hours|Packing tape 48 mm",
        "months": "January February March April May June July August September October November December",
    },
    "de": {
        "invoice": "RECHNUNG|Rechnung",
        "credit_note": "Gutschrift|Rechnungskorrektur",
        "pro_forma": "Proforma-Rechnung",
        "quote": "Angebot",
        "number": "Rechnungsnummer|Rechnungs-Nr.|Beleg-Nr.|Nr.",
        "date": "Datum|Rechnungsdatum|Belegdatum",
        "due": "Fällig am|Zahlbar bis",
        "order": "Bestellnummer|Ihre Bestellung|Bestell-Nr.",
        "credited": "Zur Rechnung|Ursprungsrechnung",
        "other": "Kundennummer|Lieferschein-Nr.",
        "other_date": "Lieferdatum|Leistungsdatum",
        "currency": "Währung",
        "vendor": "Verkäufer|Rechnungssteller",
        "buyer": "Käufer|Rechnungsempfänger|Kunde",
        "position": "Pos.",
        "code": "Art.-Nr.|Artikelnummer",
        "description": "Bezeichnung|Beschreibung|Leistung",
        "quantity": "Menge|Anzahl",
        "unit": "Einheit",
        "price": "Einzelpreis|Preis|E-Preis",
        "line_discount": "Rabatt",
        "rate": "{tax}|{tax} %",
        "amount": "Gesamt|Betrag|Gesamtpreis",
        "subtotal": "Zwischensumme|Warenwert",
        "discount": "Rabatt",
        "charge": "Versandkosten|Fracht",
        "net": "Nettobetrag|Summe netto|Zwischensumme|Gesamt netto",
        "tax": "zzgl. {rate}% {tax}|{tax} {rate} %|Umsatzsteuer {rate}%",
        "total": "Gesamtbetrag|Rechnungsbetrag|Summe brutto|Endbetrag|Gesamt inkl. {tax}",
        "prepaid": "Anzahlung",
        "payable": "Zahlbetrag|Noch zu zahlen",
        "breakdown": "Netto;Steuersatz;Steuerbetrag",
        "carried": "Übertrag",
        "pay": "Bankverbindung",
        "notes": "Vielen Dank für Ihren Auftrag.|Bei Zahlung innerhalb von 10 Tagen gewähren wir 2% Skonto.",
        "goods": "Kopierpapier A4 80 g|Schraube M8 x 40|"
        "Wartung der Klimaanlage im Hauptgebäude mit Filterwechsel|Kabel 5 m",
        "months": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    },
    "fr": {
        "invoice": "FACTURE|Facture",
        "credit_note": "AVOIR|Facture d'avoir",
        "pro_forma": "Facture pro forma",
        "quote": "DEVIS",
        "number": "N° de facture|Facture n°|Numéro",
        "date": "Date|Date de facture|Date d'émission",
        "due": "Échéance|Date d'échéance",
        "order": "Bon de commande|N° de commande|Votre référence",
        "credited": "Facture d'origine|Facture liée",
        "other": "Code client|Bon de livraison",
        "other_date": "Date de livraison",
        "currency": "Devise",
        "vendor": "Émetteur|Fournisseur",
        "buyer": "Client|Facturé à|Adresse de facturation",
        "position": "N°",
        "code": "Réf.|Référence",
        "description": "Désignation|Description|Libellé",
        "quantity": "Qté|Quantité",
        "unit": "Unité",
        "price": "Prix unitaire HT|P.U. HT|Prix unit.",
        "line_discount": "Remise",
        "rate": "{tax}|% {tax}",
        "amount": "Montant HT|Total HT|Montant",
        "subtotal": "Sous-total",
        "discount": "Remise",
        "charge": "Frais de port",
        "net": "Total HT|Net HT|Montant HT",
        "tax": "{tax} {rate} %|Total {tax}|{tax} à {rate}%",
        "total": "Total TTC|Net à payer|Montant TTC",
        "prepaid": "Acompte versé",
        "payable": "Reste à payer",
        "breakdown": "Base HT;Taux;Montant {tax}",
        "carried": "À reporter",
        "pay": "Coordonnées bancaires",
        "notes": "Indemnité forfaitaire pour frais de recouvrement : 40,00 €|SARL au capital de 50 000,00 €",
        "goods": "Ramette A4 80 g|Vis M8 x 40|"
        "Entretien de la climatisation du siège avec changement des filtres|Câble 5 m",
        "months": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    },
}
_BRIEF = (
    "invoice credit_note number date due order credited buyer description quantity price amount net total goods months"
)
for _language, _words in {
    "pt": "FATURA;Nota de crédito;Fatura n.º|Número;Data|Data de emissão;Vencimento;Encomenda;Fatura original;Cliente;"
    "Descrição|Designação;Qtd.|Quantidade;Preço unit.;Valor|Total;Total líquido|Incidência;Total|Total a pagar;"
    "Papel A4|Parafuso M8|Manutenção mensal;"
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "it": "FATTURA;Nota di credito;Fattura n.|Numero;Data|Data documento;Scadenza;Vs. ordine;Rif. fattura;"
    "Cliente|Spett.le;"
    "Descrizione;Q.tà|Quantità;Prezzo unitario;Importo;Imponibile;Totale fattura|Totale documento;"
    "Carta A4|Vite M8|Manutenzione mensile;"
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "nl": "FACTUUR;Creditnota;Factuurnummer;Factuurdatum|Datum;Vervaldatum;Uw order|Inkooporder;Betreft factuur;"
    "Klant|Factuuradres;"
    "Omschrijving;Aantal;Prijs per stuk|Prijs;Bedrag|Totaal;Subtotaal|Totaal excl. btw;Totaal|Te betalen|"
    "Totaal incl. btw;"
    "Papier A4|Schroef M8|Maandelijks onderhoud;"
    "januari februari maart april mei juni juli augustus september oktober november december",
}.items():  # fmt: skip
    _WORDING[_language] = dict(zip(_BRIEF.split(), _words.split(";"), strict=True)) | {"tax": "{tax} {rate}%"}


def wordings(language, name):
    """Empty where the language has none, and the invoice then goes without that part."""
    return [text for text in _WORDING[language].get(name, "").split("|") if text]
