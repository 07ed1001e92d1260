Invoice number: Número de factura
Duplicate: Duplicada
Buyer: Comprador
Wrong buyer: Comprador equivocado
Kind of document: Tipo de documento
Not an invoice: No es una factura
Similar invoices: Facturas parecidas
Possible duplicate: Posible duplicado
Vendor: Proveedor
Unknown vendor: Proveedor desconocido
Vendor's tax id: Id. fiscal del proveedor
Invalid tax id: Id. fiscal no válida
Bank account: Cuenta bancaria
New bank account: Cuenta bancaria nueva
Order: Pedido
Order missing: Falta el pedido
Order's status: Estado del pedido
Order closed: Pedido cerrado
Order's vendor: Proveedor del pedido
Another vendor's order: Pedido de otro proveedor
Currency: Moneda
Wrong currency: Moneda distinta
Lines: Líneas
Line not on the order: Línea fuera del pedido
Charges and tax rates: Cargos y tipos de impuesto
Amount not ordered: Importe no pedido
Prices: Precios
Price over the order: Precio superior al del pedido
Quantities: Cantidades
Quantity exceeded: Cantidad excedida
Arithmetic: Cálculos
Does not add up: Los importes no cuadran
Credited invoice: Factura rectificada
Credit note unmatched: Nota de crédito sin conciliar
Approval limit: Límite de aprobación
Over the approval limit: Supera el límite de aprobación
House format: Formato interno
Format not allowed: Formato no permitido
Proof of the values: Prueba de los datos
Value not verified: Dato sin verificar
Page against XML: Página frente a XML
Page and XML differ: La página y el XML difieren
Supplier's file: Archivo del proveedor
No document: Sin documento
Model's opinion: Opinión del modelo
The model objects: El modelo se opone
The rules do not approve it in any case.: Las reglas no la aprueban de todos modos.
There are too few figures to add up.: No hay cifras suficientes para comprobar las sumas.
Net {net}, tax {tax} and total {total} agree.: La base de {net}, el impuesto de {tax} y el total de {total} cuadran.
'{what}: stated {stated}, but it works out to {expected}.': '{what}: figura {stated}, pero el cálculo da {expected}.'
Line {number}: Línea {number}
Sum of the lines: Suma de las líneas
Net amount: Importe neto
Tax at {rate}%: Impuesto al {rate} %
Tax: Impuesto
Taxable amount: Base imponible
Total: Total
Amount payable: Importe a pagar
Detracción at {rate}%: Detracción del {rate} %
And {count} more.: Y {count} más.
It is not a credit note.: No es una nota de crédito.
It names no invoice.: No indica ninguna factura.
It credits {number}, which is not among this vendor's unrejected invoices.: Rectifica {number}, que no está entre las facturas no rechazadas de este proveedor.
No total was found.: No se encontró el total.
It credits {credit}, but {left} is left of {number}.: Abona {credit}, pero de {number} solo quedan {left}.
It credits {credit} of the {left} left of {number}.: Abona {credit} de los {left} que quedan de {number}.
It needs a vendor, a kind and a number.: Hacen falta el proveedor, el tipo y el número.
Already stored as {number}, dated {date}.: Ya está registrada como {number}, con fecha {date}.
The number is already stored, but one of the two readings is not verified.: El número ya está registrado, pero una de las dos lecturas no está verificada.
No other document of this vendor has number {number} within a year.: Ningún otro documento de este proveedor lleva el número {number} en el plazo de un año.
No other has this total within {days} days.: No hay otra con este total en un plazo de {days} días.
It seems to repeat {number}, dated {date}.: Parece repetir {number}, con fecha {date}.
Number {number} was also used on {date}, more than a year apart.: El número {number} también se usó el {date}, con más de un año de diferencia.
'{number}, dated {date}, is also for {total}.': '{number}, con fecha {date}, también es de {total}.'
No extra charge, unlisted tax rate or excess payable.: Sin cargos adicionales, tipos de impuesto no previstos ni exceso a pagar.
No currency was found.: No se encontró la moneda.
No approval limit is set for {currency}.: No hay límite de aprobación para {currency}.
'{total} is above the limit of {limit}.': '{total} supera el límite de {limit}.'
'{total} is within the limit of {limit}.': '{total} está dentro del límite de {limit}.'
no reason given: sin motivo indicado
Charges of {amount} ({reasons}) are not on the order.: Los cargos de {amount} ({reasons}) no están en el pedido.
any country: ningún país
A tax rate of {rate}% is not listed for {country}.: El tipo de impuesto del {rate} % no está previsto para {country}.
Tax of {tax} on {base} matches no listed rate.: El impuesto de {tax} sobre {base} no corresponde a ningún tipo previsto.
It asks for {payable}, above its total of {total}.: Pide pagar {payable}, más que su total de {total}.
There is no order {order}.: No existe el pedido {order}.
Some lines name no order.: Algunas líneas no indican su pedido.
Order {order} is on file.: El pedido {order} está registrado.
It names no order.: No indica ningún pedido.
This vendor needs no order up to {limit}.: Este proveedor no necesita pedido hasta {limit}.
This vendor needs an order above {limit}.: Este proveedor necesita pedido por encima de {limit}.
Order {order} is closed.: El pedido {order} está cerrado.
Order {order} is open.: El pedido {order} está abierto.
Order {order} was placed with {theirs}, not {ours}.: El pedido {order} se hizo a {theirs}, no a {ours}.
The order is this vendor's.: El pedido es de este proveedor.
Billed in {billed}, ordered in {ordered}.: Facturada en {billed}; el pedido está en {ordered}.
Billed and ordered in {currency}.: La factura y el pedido están en {currency}.
It has no lines to match with the order.: No tiene líneas que cotejar con el pedido.
'{line}, for {amount}, is not on the order.': '{line}, por {amount}, no está en el pedido.'
Every line is on the order.: Todas las líneas están en el pedido.
No line can be compared with the order.: Ninguna línea se puede comparar con el pedido.
No price is above the order's.: Ningún precio supera el del pedido.
All {count} lines are within what was ordered and, for goods, received.: Las {count} líneas están dentro de lo pedido y, si son bienes, de lo recibido.
Line {number} ({name}): Línea {number} ({name})
'{line}: {excess} more than ordered.': '{line}: {excess} más de lo pedido.'
'{line}: billed {billed}, ordered {ordered}, +{percent}% ({excess} on the line).': '{line}: facturado {billed}, pedido {ordered}, +{percent} % ({excess} en la línea).'
'{now} now and {before} before': '{now} ahora y {before} antes'
'{line}: billed {billed}, ordered {ordered}.': '{line}: facturado {billed}, pedido {ordered}.'
'{line}: billed {billed}, ordered {ordered}, received {received}.': '{line}: facturado {billed}, pedido {ordered}, recibido {received}.'
A credit note is checked against its invoice.: Una nota de crédito se coteja con su factura.
There is no order to compare with.: No hay pedido con el que comparar.
It is a credit note.: Es una nota de crédito.
It is an invoice.: Es una factura.
The kind of document is not verified.: El tipo de documento no está verificado.
It is a pro forma, not an invoice.: Es una proforma, no una factura.
It is a quote, not an invoice.: Es una cotización, no una factura.
It is an order, not an invoice.: Es un pedido, no una factura.
The company's tax id is not set.: No se ha configurado la identificación fiscal de la empresa.
The document states no buyer's tax id.: El documento no indica la identificación fiscal del comprador.
Addressed to us, {tax_id}.: Va dirigida a nosotros, {tax_id}.
It seems addressed to {stated}, but that is not verified.: Parece dirigida a {stated}, pero no está verificado.
Addressed to {stated}; we are {ours}.: Va dirigida a {stated}; nosotros somos {ours}.
'{name}, {tax_id}, is in the vendor list.': '{name}, {tax_id}, está en la lista de proveedores.'
No vendor's tax id was found.: No se encontró la identificación fiscal del proveedor.
'{tax_id} is not in the vendor list.': '{tax_id} no está en la lista de proveedores.'
'{tax_id} has no check digit that we know.': '{tax_id} no tiene un dígito de control conocido.'
The check digit of {tax_id} holds.: El dígito de control de {tax_id} es correcto.
The check digit of {tax_id} is wrong.: El dígito de control de {tax_id} es incorrecto.
The document names no bank account.: El documento no indica ninguna cuenta bancaria.
The vendor is not on file.: El proveedor no está registrado.
'{account} is on file.': '{account} está registrada.'
none: ninguna
'{account} is not on file (on file: {known}).': '{account} no está registrada (registradas: {known}).'
The standard profile takes any format.: El perfil estándar admite cualquier formato.
It keeps to the house format.: Cumple el formato interno.
The number must look like INV-2026-00001.: El número debe tener la forma INV-2026-00001.
The tax id must have 8 to 15 characters.: La identificación fiscal debe tener de 8 a 15 caracteres.
The currency must be USD, EUR or PEN.: La moneda debe ser USD, EUR o PEN.
The total must be positive, in whole cents.: El total debe ser positivo, en céntimos enteros.
It must have at least one line.: Debe tener al menos una línea.
'Line {number}: the price must be positive, in whole cents.': 'Línea {number}: el precio debe ser positivo, en céntimos enteros.'
'Line {number}: the quantity must be a positive whole number.': 'Línea {number}: la cantidad debe ser un número entero positivo.'
'Line {number}: the description must have 3 or more characters.': 'Línea {number}: la descripción debe tener 3 caracteres o más.'
'{field}: not found.': '{field}: no se encontró.'
'{field}: not verified.': '{field}: sin verificar.'
'{field}: changed by hand, which a second person must approve.': '{field}: se cambió a mano, y debe aprobarlo otra persona.'
There is no document to verify the values against.: No hay documento con el que verificar los datos.
Every value that the verdict rests on is verified.: Todos los datos en que se basa el veredicto están verificados.
'{field}: the XML says {xml}, the page {page}.': '{field}: el XML dice {xml} y la página, {page}.'
The invoice was already booked from its other file, which says otherwise.: La factura ya se contabilizó a partir de su otro archivo, que dice otra cosa.
The page and the XML agree.: La página y el XML coinciden.
There is only one source.: Solo hay una fuente.
The supplier's file is stored.: El archivo del proveedor está guardado.
A person confirmed the typed details.: Una persona confirmó los datos escritos.
It was typed or pasted, with no supplier's file.: Se escribió o se pegó, sin archivo del proveedor.
No model gave an opinion.: Ningún modelo dio su opinión.
The model raised no objection.: El modelo no puso objeciones.
The rules approve it, but the model proposed to reject it.: Las reglas la aprueban, pero el modelo propuso rechazarla.
The rules approve it, but the model proposed to flag it.: Las reglas la aprueban, pero el modelo propuso revisarla.
There is no such invoice. It may have been removed with the sample data.: Esa factura no existe. Puede que se haya quitado con los datos de ejemplo.
There is no field {field}.: No existe el campo {field}.
'{field} cannot be “{value}”.': '{field} no puede ser «{value}».'
“{value}” is not a currency code such as EUR, USD or PEN.: «{value}» no es un código de moneda como EUR, USD o PEN.
A figure is beyond what an invoice can hold.: Hay una cifra fuera de lo que cabe en una factura.
You uploaded this invoice, so another person must approve it.: Tú subiste esta factura, así que debe aprobarla otra persona.
You changed what the document states, so another person must approve it.: Cambiaste lo que dice el documento, así que debe aprobarla otra persona.
Something changed since it was checked ({faults}). Look at it again.: Algo cambió desde que se comprobó ({faults}). Revísala de nuevo.
'{finding} Correct its number, or reject one of the two.': '{finding} Corrige su número o rechaza una de las dos.'
It names no new bank account.: No indica ninguna cuenta bancaria nueva.
'{name} confirmed the new bank account. Now another person must approve.': '{name} confirmó la cuenta bancaria nueva. Ahora debe aprobar otra persona.'
Only a rejected invoice can be reopened.: Solo se puede reabrir una factura rechazada.
'Write the reason: it is kept with the invoice.': 'Escribe el motivo: se guarda con la factura.'
Keep the reason under {limit} characters.: El motivo debe tener menos de {limit} caracteres.
This invoice is booked, or being booked, and can no longer be changed.: Esta factura está contabilizada, o se está contabilizando, y ya no se puede cambiar.
This invoice was rejected. Reopen it first.: Esta factura fue rechazada. Reábrela primero.
This invoice is already approved.: Esta factura ya está aprobada.
'Fill these in before approving: {fields}.': 'Completa esto antes de aprobar: {fields}.'
This file differs from an invoice that is already booked. Check with the vendor, then reject it.: Este archivo difiere de una factura ya contabilizada. Consúltalo con el proveedor y luego recházalo.
This invoice changed while you were looking at it. Look at it again.: Esta factura cambió mientras la mirabas. Revísala de nuevo.
No such file is attached to this conversation. Use the ids listed with the message.: Ese archivo no está adjunto a esta conversación. Usa los identificadores que acompañan al mensaje.
Stopped after {count} files. Those are stored.: Se detuvo tras {count} archivos, que quedan guardados.
'Approve {number} from {vendor} for {total}? Flags: {flags}. Reason: {reason}': '¿Aprobar {number} de {vendor} por {total}? Avisos: {flags}. Motivo: {reason}'
'Reject {number} from {vendor} for {total}? Flags: {flags}. Reason: {reason}': '¿Rechazar {number} de {vendor} por {total}? Avisos: {flags}. Motivo: {reason}'
A second person must approve the new bank account.: Otra persona debe aprobar la cuenta bancaria nueva.
No invoice with that number is stored.: No hay ninguna factura guardada con ese número.
'Several vendors have an invoice with that number: {vendors}. Say which.': 'Varios proveedores tienen una factura con ese número: {vendors}. Indica cuál.'
This vendor has several documents with that number. Open the right one on the Invoices page.: Este proveedor tiene varios documentos con ese número. Abre el que corresponda en la página Facturas.
Kind: Tipo
Number: Número
Issue date: Fecha de emisión
Due date: Vencimiento
Buyer's tax id: Id. fiscal del comprador
Bank accounts: Cuentas bancarias
Prices include tax: Los precios incluyen impuestos
Discounts and charges: Descuentos y cargos
Tax rates: Tipos de impuesto
Withholding: Retención
Total is after withholding: El total ya descuenta la retención
Prepaid: Anticipo
Rounding: Redondeo
Approved: Aprobada
Flagged: En revisión
Rejected: Rechazada
It has the fiscal id of {number}, dated {date}.: Tiene el folio fiscal de {number}, con fecha {date}.
It replaces {number}, dated {date}, which is not rejected.: Sustituye a {number}, con fecha {date}, que no está rechazada.
It was replaced by {number}, dated {date}.: Fue sustituida por {number}, con fecha {date}.
The withholding is more than the total, {total}.: La retención supera el total, {total}.
Its sender marked this document as a test.: Su emisor marcó este documento como prueba.
