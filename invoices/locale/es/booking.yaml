This invoice has no booking to retry.: Esta factura no tiene ninguna contabilización que reintentar.
There is no invoice {id}.: No existe la factura {id}.
Undoing it failed. {cause}: No se pudo deshacer. {cause}
The ERP no longer has the draft.: El borrador ya no está en el ERP.
The ERP makes it {there}, but the invoice comes to {here}.: El ERP calcula {there}, pero la factura asciende a {here}.
The ERP did not confirm the invoice.: El ERP no confirmó la factura.
Create the draft: Crear el borrador
Attach the original: Adjuntar el original
Compare the total: Comparar el total
Send the webhook: Enviar el webhook
This Tryton user has no current company.: Este usuario de Tryton no tiene una empresa activa.
Tryton's address must look like https://erp.example.com.: La dirección de Tryton debe tener la forma https://erp.example.com.
Tryton did not answer ({cause}).: Tryton no respondió ({cause}).
Tryton refused the user name or password.: Tryton rechazó el usuario o la contraseña.
There is no Tryton database of that name at that address.: En esa dirección no hay ninguna base de datos de Tryton con ese nombre.
Tryton answered with HTTP {status}.: Tryton respondió con HTTP {status}.
The answer from that address is not Tryton's.: La respuesta de esa dirección no es de Tryton.
'Tryton says: {message}': 'Tryton indica: {message}'
It has been posted in Tryton, so it cannot be taken back from here.: Ya se contabilizó en Tryton, así que no se puede retirar desde aquí.
The draft is no longer in Tryton.: El borrador ya no está en Tryton.
Tryton already has this vendor's invoice, as {number}.: Tryton ya tiene esta factura del proveedor, con el número {number}.
Tryton needs the invoice's date.: Tryton necesita la fecha de la factura.
Tryton has no currency {code}.: Tryton no tiene la moneda {code}.
Tryton has no party with the tax id {tax_id}.: Tryton no tiene ningún tercero con la identificación fiscal {tax_id}.
The order has changed in Tryton. Pull from Tryton, then retry.: El pedido cambió en Tryton. Trae los datos de Tryton y reintenta.
Tryton has no purchase tax of {rate}%.: Tryton no tiene ningún impuesto de compras del {rate} %.
Tryton has no default expense account, which lines without a product need.: Tryton no tiene una cuenta de gastos por defecto, necesaria para las líneas sin producto.
'Left out, with their orders, for lack of a tax id: {names}': 'Omitidos, junto con sus pedidos, por no tener identificación fiscal: {names}'
The webhook did not answer ({cause}).: El webhook no respondió ({cause}).
The webhook answered with HTTP {status}.: El webhook respondió con HTTP {status}.
