View invoice: Ver factura
'Checks: {passed} passed, {failed} failed, {skipped} not checked': 'Comprobaciones: {passed} superadas, {failed} con aviso, {skipped} sin comprobar'
Drawn from the supplier's XML.: Representación del XML del proveedor.
There is no supplier's file.: No hay archivo del proveedor.
Enlarge: Ampliar
Boxes show where each value was read; orange ones are in doubt. Point at one for its name.: Los recuadros muestran dónde se leyó cada dato; los naranjas son dudosos. Señala uno para ver su nombre.
Description: Descripción
Quantity: Cantidad
Unit price: Precio unitario
Amount: Importe
Charge: Cargo
Discount: Descuento
When someone corrects a value, Cotejo notes where that vendor prints it, and looks there next time.: Cuando alguien corrige un dato, Cotejo anota dónde lo imprime ese proveedor y lo busca ahí la próxima vez.
Nothing has been learnt yet. Correct a value on an invoice's page, and it will be listed here.: Todavía no se ha aprendido nada. Corrige un dato en la página de una factura y aparecerá aquí.
Beside “{label}”: Junto a «{label}»
By its place on page {page}: Por su posición en la página {page}
Invoice: Factura
Delete: Eliminar
Arrived: Recibida
Second file added: Segundo archivo añadido
Corrected: Corregida
Checked again: Comprobada de nuevo
Bank account confirmed: Cuenta bancaria confirmada
Reopened: Reabierta
Booked: Contabilizada
When: Cuándo
What: Qué
Verdict: Veredicto
'{field}: confirmed': '{field}: confirmado'
'{field}: edited': '{field}: con cambios'
It has no lines.: No tiene líneas.
Correct the lines: Corregir las líneas
Order line {line}, not billed here: Línea {line} del pedido, no facturada aquí
Item: Artículo
Billed: Facturado
Ordered: Pedido
Received: Recibido
Price: Precio
Order's price: Precio del pedido
Order line {line}: Línea {line} del pedido
Not on the order: No está en el pedido
service: servicio
'{quantity} before': '{quantity} antes'
Item code: Código de artículo
Order line: Línea del pedido
Tax %: '% de impuesto'
Enter what the document says. To link a line, give the number of its order line.: Escribe lo que dice el documento. Para vincular una línea, indica el número de su línea del pedido.
Save and check again: Guardar y comprobar
Invoices: Facturas
Credit note: Nota de crédito
Sample: Ejemplo
No number: Sin número
Order {order}: Pedido {order}
Pro forma: Proforma
Quote: Cotización
Check failed: No superada
Check passed: Superada
Not checked: Sin comprobar
Each change is audited. Flagged invoices are checked again; approved ones stay approved.: Cada cambio queda auditado. Las facturas en revisión se comprueban de nuevo; las aprobadas siguen aprobadas.
Standard: Estándar
Strict: Estricto
Takes invoices as they are.: Admite las facturas tal como llegan.
Only numbers like INV-2026-00001, whole quantities and cents, and USD, EUR or PEN pass.: Solo pasan los números como INV-2026-00001, las cantidades y los céntimos enteros, y USD, EUR o PEN.
Profile: Perfil
Save: Guardar
'Saved. Flagged invoices that got a new verdict: {count}.': 'Guardado. Facturas en revisión que cambiaron de veredicto: {count}.'
Approval limit, one currency to a line: Límite de aprobación, una moneda por línea
Most that a line may cost over its order: Máximo que una línea puede superar a su pedido
Price tolerance, in percent: Tolerancia de precio, en porcentaje
Days within which an equal total is suspect: Días en los que un total igual es sospechoso
Rounding allowed for each line: Redondeo admitido por línea
Rounding allowed in all: Redondeo admitido en total
Tax rates, one country to a line: Tipos de impuesto, un país por línea
Surcharges on the same base, such as the recargo de equivalencia: Recargos sobre la misma base, como el de equivalencia
'{field}: “{line}” must start with a code that no other line has.': '{field}: «{line}» debe empezar por un código que no esté en otra línea.'
? 'No invoices yet. Drop some above: each is read, matched with its order, and approved, flagged or rejected. Import your vendors and orders under Purchasing first, or try it with sample data.'
: 'Todavía no hay facturas. Suelta algunas arriba: cada una se lee, se coteja con su pedido y se aprueba, se deja en revisión o se rechaza. Importa antes tus proveedores y pedidos en Compras, o prueba con los datos de ejemplo.'
No invoice matches the search and filters.: Ninguna factura coincide con la búsqueda y los filtros.
'Documents: {count}. In total: {totals}': 'Documentos: {count}. En total: {totals}'
Search: Buscar
Number, vendor or order: Número, proveedor o pedido
Filters: Filtros
Reason: Motivo
Booking: Contabilización
Any: Cualquiera
To be booked: Por contabilizar
Being booked: Contabilizándose
Not booked: Sin contabilizar
Date: Fecha
Reasons: Motivos
Click a number to review an invoice, or tick several to act on them together.: Haz clic en un número para revisar la factura, o marca varias para tratarlas juntas.
'Selected: {count}': 'Seleccionadas: {count}'
Approve: Aprobar
Reject: Rechazar
Reopen: Reabrir
Confirm: Confirmar
'Done: {done} of {total}.': 'Hecho: {done} de {total}.'
Next flagged: Siguiente en revisión
Values: Datos
Checks: Comprobaciones
History: Historial
'Approved by {name}, {when}: {reason}': 'Aprobada por {name}, {when}: {reason}'
'Rejected by {name}, {when}: {reason}': 'Rechazada por {name}, {when}: {reason}'
It passed every rule.: Superó todas las reglas.
Open the booked invoice: Abrir la factura contabilizada
Reject it before it is booked: Rechazarla antes de que se contabilice
Reopen and decide again: Reabrir y decidir de nuevo
The rules still reject it. Correct a value or a setting first.: Las reglas siguen rechazándola. Corrige antes un dato o un ajuste.
Reasons given before for this vendor: Motivos dados antes para este proveedor
'A new bank account needs two people: one to confirm it with the vendor, and another to approve.': 'Una cuenta bancaria nueva requiere dos personas: una que la confirme con el proveedor y otra que apruebe.'
An approver decides on flagged invoices. You can correct its values below.: Las facturas en revisión las decide un aprobador. Puedes corregir sus datos más abajo.
Confirm the account: Confirmar la cuenta
I checked the typed details.: He comprobado los datos escritos.
Kept with the invoice: Se guarda con la factura
'Drop invoices here: PDF, XML, scans and photos, or ZIP files and e-mails that hold them': 'Suelta aquí las facturas: PDF, XML, escaneos y fotos, o archivos ZIP y correos que las contengan'
Uploads: Subidas
'{when}, files: {count}': '{when}, archivos: {count}'
Reviewed {done} of {total} files…: Revisados {done} de {total} archivos…
'Files reviewed: {count}': 'Archivos revisados: {count}'
'Unreadable: {count}': 'Ilegibles: {count}'
Close: Cerrar
Every file: Todos los archivos
File: Archivo
Unreadable: Ilegible
Nothing was changed.: No se cambió nada.
'Saved and checked again: {verdict}.': 'Guardada y comprobada de nuevo: {verdict}.'
Check these first: Comprueba esto primero
'I have checked against the document: {fields}': 'He comprobado con el documento: {fields}'
More values: Más datos
Save corrections: Guardar correcciones
Choose or type an order: Elige o escribe un pedido
'Verified: it comes from the XML.': 'Verificado: procede del XML.'
'Verified: a person confirmed it.': 'Verificado: lo confirmó una persona.'
'Verified: the arithmetic closes.': 'Verificado: los cálculos cuadran.'
'Verified: its check digit holds.': 'Verificado: su dígito de control es correcto.'
'Verified: it matches what is on file.': 'Verificado: coincide con lo registrado.'
'Verified: it matches the order or the credited invoice.': 'Verificado: coincide con el pedido o con la factura rectificada.'
'Verified: it is the only value beside its label.': 'Verificado: es el único dato junto a su etiqueta.'
'Verified: it is where this vendor prints it.': 'Verificado: está donde lo imprime este proveedor.'
'Page {page}: {text}': 'Página {page}: {text}'
Not verified.: Sin verificar.
'Approved: {count}': 'Aprobadas: {count}'
'Flagged: {count}': 'En revisión: {count}'
'Rejected: {count}': 'Rechazadas: {count}'
'All: {count}': 'Todas: {count}'
Approved invoices: Facturas aprobadas
Flagged invoices: Facturas en revisión
Rejected invoices: Facturas rechazadas
