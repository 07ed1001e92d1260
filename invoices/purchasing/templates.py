"""Empty files to fill in, with the column names that the importer knows in the reader's language."""

from agent.language import language
from invoices.exports.files import FileFormat, table_file
from invoices.purchasing.entries import Table

_COLUMNS = {
    "en": {
        "vendors": "Name, Tax id, Bank account, Vendor code",
        "orders": "PO number, Line, Vendor tax id, Currency, Status, Type, Item code, Description, Quantity, Price",
        "receipts": "Receipt number, PO number, Line, Date, Quantity",
        "booked": "Invoice number, Vendor tax id, Issue date, Currency, Total, Kind, PO number",
    },
    "es": {
        "vendors": "Nombre, Identificación fiscal, Cuenta bancaria, Código de proveedor",
        "orders": "Pedido, Línea, Identificación fiscal, Moneda, Estado, Tipo, Código, Descripción, Cantidad, Precio",
        "receipts": "Recepción, Pedido, Línea, Fecha, Cantidad",
        "booked": "Número de factura, Identificación fiscal, Fecha de emisión, Moneda, Total, Tipo, Pedido",
    },
}


def template(table: Table, format: FileFormat) -> bytes:
    return table_file(_COLUMNS[language()][table].split(", "), [], format)
