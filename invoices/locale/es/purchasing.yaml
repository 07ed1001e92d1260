'There is no field {name}. Use: {names}.': 'No existe el campo {name}. Usa: {names}.'
The file has no sheet named {name}.: El archivo no tiene ninguna hoja llamada {name}.
The file is empty.: El archivo está vacío.
The file has no column named {title}.: El archivo no tiene ninguna columna llamada {title}.
Name: Nombre
Tax id: Identificación fiscal
Bank account: Cuenta bancaria
Second bank account: Segunda cuenta bancaria
Vendor code: Código de proveedor
Order number: Número de pedido
Order line: Línea del pedido
Vendor tax id: Id. fiscal del proveedor
Vendor name or code: Nombre o código del proveedor
Currency: Moneda
Status: Estado
Goods or service: Bien o servicio
Item code: Código de artículo
Description: Descripción
Quantity: Cantidad
Unit price: Precio unitario
Units per price: Unidades por precio
Discount (%): Descuento (%)
Quantity received: Cantidad recibida
Quantity billed: Cantidad facturada
Quantity still to bill: Cantidad por facturar
Deletion mark: Indicador de borrado
The ERP's line id: Id. de la línea en el ERP
Receipt number: Número de recepción
Date: Fecha
Movement type: Clase de movimiento
Is a return: Es devolución
Invoice number: Número de factura
Issue date: Fecha de emisión
Total: Total
Invoice or credit note: Factura o nota de crédito
'fits several vendors: {ids}. Give the tax id instead': 'corresponde a varios proveedores: {ids}. Indica la identificación fiscal'
is only a sample vendor. Import your own vendors first: solo es un proveedor de ejemplo. Importa primero tus proveedores
is not in the vendor list. Import the vendors first, or add a column with the tax id: no está en la lista de proveedores. Importa primero los proveedores o añade una columna con la identificación fiscal
is not a tax id: no es una identificación fiscal
differs from {other} only in its country: solo se distingue de {other} por el país
No column of bank accounts was found.: No se encontró ninguna columna de cuentas bancarias.
'Listed under several names, of which the first was kept: {ids}.': 'Figuran con varios nombres y se conservó el primero: {ids}.'
is not a bank account. Separate several accounts with semicolons: no es una cuenta bancaria. Si son varias, sepáralas con punto y coma
is already in row {row}, with other values: ya aparece en la fila {row} con otros valores
differs from the rest of the order that starts in row {row}: no coincide con el resto del pedido que empieza en la fila {row}
is empty: no tiene valor
must be more than zero: debe ser mayor que cero
is not a percentage from 0 to 100: no es un porcentaje entre 0 y 100
Order {number} states no currency. Choose one (--currency).: El pedido {number} no indica moneda. Elige una (--currency).
No vendor is named for {orders}. Their invoices are flagged until you set one.: No se indica el proveedor de {orders}. Sus facturas quedarán para revisión hasta que asignes uno.
'No currency is stated for {numbers}, so that of the vendor''s country was used: {code}.': 'No se indica la moneda de {numbers}; se usó la del país del proveedor: {code}.'
'This looks like a list of orders: it has prices and no receipt numbers.': 'Parece una lista de pedidos: tiene precios y ningún número de recepción.'
The file has no receipt numbers, so each receipt is known by its date.: El archivo no tiene números de recepción, así que cada una se identifica por su fecha.
Row {row} repeats row {earlier}. Remove it, or add the two up.: La fila {row} repite la fila {earlier}. Elimínala o suma las dos.
is not a stored order. Import the orders first: no es un pedido guardado. Importa primero los pedidos
is on several order lines. Add columns with the order and line numbers: figura en varias líneas de pedido. Añade columnas con los números de pedido y de línea
is on no line of the order: no figura en ninguna línea del pedido
is empty. Choose a currency (--currency): no tiene valor. Elige una moneda (--currency)
'Left out as drafts or cancelled: row {rows}.': 'Se omitieron por ser borradores o estar anuladas: fila {rows}.'
'Row {row}: {title} {cause}.': 'Fila {row}: {title} {cause}.'
'Row {row}, {title}: “{value}” {cause}.': 'Fila {row}, {title}: «{value}» {cause}.'
'is not a word that Cotejo knows here. Use one of: {words}': 'no es un valor que Cotejo reconozca aquí. Usa uno de estos: {words}'
is not in the row's currency, {currency}: no está en la moneda de la fila, {currency}
The file has a header but no rows below it.: El archivo tiene encabezado, pero ninguna fila debajo.
Row {row} has more cells than the header. Quote any value that holds the separator.: La fila {row} tiene más celdas que el encabezado. Pon entre comillas los valores que contengan el separador.
'Left out as totals: row {rows}.': 'Se omitió por ser de totales: fila {rows}.'
'{name} is part of the sample data. Remove the sample data first.': '{name} forma parte de los datos de ejemplo. Quita primero los datos de ejemplo.'
Sample data would overwrite your own {name}, so it was not saved.: Los datos de ejemplo sobrescribirían tu registro {name}, así que no se guardaron.
A vendor needs a name and a tax id.: Un proveedor necesita nombre e identificación fiscal.
'{new} differs from the stored {old} only in its country.': '{new} solo se distingue de {old}, ya guardado, por el país.'
'New bank accounts wait for a second person to confirm them: {names}.': 'Hay cuentas bancarias nuevas a la espera de que otra persona las confirme: {names}.'
'Look for a typing mistake, as the check digit is wrong: {values}.': 'El dígito de control no es correcto; revisa si hay un error al teclear: {values}.'
An order needs a number.: Un pedido necesita un número.
Lines no longer listed were removed from {orders}.: Se quitaron de {orders} las líneas que ya no figuran.
'Not in the vendor list yet: {ids}.': 'Aún no están en la lista de proveedores: {ids}.'
Order {number} has two lines with the same number.: El pedido {number} tiene dos líneas con el mismo número.
A receipt needs a number, an order and a line.: Una recepción necesita número, pedido y línea.
'Kept for order lines that are not stored yet: {lines}.': 'Se conservan para líneas de pedido que aún no están guardadas: {lines}.'
The file is larger than {limit} MB. Split it.: El archivo supera los {limit} MB. Divídelo.
This is an old (.xls) or password-protected workbook. Save it as XLSX, with no password.: Es un libro antiguo (.xls) o protegido con contraseña. Guárdalo como XLSX, sin contraseña.
This is not a CSV or XLSX file. Save it as “CSV UTF-8” or as XLSX.: No es un archivo CSV ni XLSX. Guárdalo como «CSV UTF-8» o como XLSX.
'Row {row}: a quotation mark is not closed, or a cell is too long.': 'Fila {row}: hay comillas sin cerrar o una celda demasiado larga.'
The file has more than {limit} rows. Split it.: El archivo tiene más de {limit} filas. Divídelo.
Row {row} has more than {limit} columns.: La fila {row} tiene más de {limit} columnas.
The workbook is damaged or is not XLSX. Open it and save it again as XLSX.: El libro está dañado o no es XLSX. Ábrelo y guárdalo de nuevo como XLSX.
The workbook unpacks to more than {limit} MB. Split it.: El libro ocupa más de {limit} MB al descomprimirse. Divídelo.
Nothing was imported from {name}.: No se importó nada de {name}.
Give a limit above zero and a currency code such as EUR.: Indica un límite mayor que cero y un código de moneda, como EUR.
There is no such vendor.: Ese proveedor no existe.
You asked for this change, so someone else must confirm it.: Tú pediste este cambio, así que debe confirmarlo otra persona.
Give a currency code such as EUR, USD or PEN.: Indica un código de moneda, como EUR, USD o PEN.
'No column was found for: {fields}. Row {row} has: {titles}. Choose the columns (--map {field}=TITLE).': 'No se encontró columna para: {fields}. La fila {row} tiene: {titles}. Elige las columnas (--map {field}=TÍTULO).'
Only the sheet {name} was read.: Solo se leyó la hoja {name}.
This request was settled or changed meanwhile. Look at it again.: Esta solicitud se resolvió o cambió mientras tanto. Vuelve a revisarla.
is a spreadsheet error: es un error de la hoja de cálculo
was turned into a date by the spreadsheet. Format the column as text and enter it again: se convirtió en fecha en la hoja de cálculo. Da formato de texto a la columna y vuelve a escribirlo
lost digits in the spreadsheet. Format the column as text and enter it again: perdió dígitos en la hoja de cálculo. Da formato de texto a la columna y vuelve a escribirlo
is longer than {limit} characters: tiene más de {limit} caracteres
is not a line number: no es un número de línea
is not a currency code such as EUR, USD or PEN: no es un código de moneda como EUR, USD o PEN
could have decimals or thousands. Choose the decimal mark (--decimal): puede llevar decimales o miles. Elige el separador decimal (--decimal)
is not a number: no es un número
is too large: es demasiado grande
could be day/month or month/day. Choose the date order (--date-order): puede ser día/mes o mes/día. Elige el orden de la fecha (--date-order)
is not a date: no es una fecha
Withholding: Retención
Rounding: Redondeo
Other taxes and amounts: Otros impuestos e importes
One file holds at most {limit} bills. Choose fewer.: En un archivo caben como máximo {limit} facturas. Elige menos.
'There is nothing to export: no approved invoice here is still to be booked.': 'No hay nada que exportar: aquí no queda ninguna factura aprobada por contabilizar.'
There is no export {id}.: No existe la exportación {id}.
Invoices: Facturas
Totals: Totales
Verdict: Veredicto
Reasons: Motivos
Resolved by: Resuelta por
Booked in: Contabilizada en
Sample: Ejemplo
Invoice: Factura
Credit note: Nota de crédito
'Yes': Sí
