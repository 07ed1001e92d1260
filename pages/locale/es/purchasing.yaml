Export: Exportar
This list: Esta lista
Bills for Xero or Odoo: Facturas para Xero u Odoo
Past exports: Exportaciones anteriores
'Documents in the list as it is filtered: {count}. Nothing is booked.': 'Documentos en la lista, con sus filtros: {count}. No se contabiliza nada.'
Every bill export is kept here, to download again.: Cada exportación de facturas se guarda aquí para volver a descargarla.
For: Para
Expense account: Cuenta de gastos
Account for withholdings: Cuenta de retenciones
Your names for tax rates, one to a line: Tus nombres para los tipos de impuesto, uno por línea
Also those already exported or posted: Incluir las ya exportadas o enviadas
'Ready to export: {count}, for {totals}. Exporting books them, so they cannot be changed afterwards.': 'Listas para exportar: {count}, por {totals}. Al exportarlas quedan contabilizadas y ya no se pueden cambiar.'
No approved invoice in this list is still to be exported. Sample data never is.: En esta lista no queda ninguna factura aprobada por exportar. Los datos de ejemplo nunca se exportan.
Export bills: Exportar facturas
Tax rates: Tipos de impuesto
Export again for the rest.: Exporta de nuevo para obtener el resto.
Exported and booked. {summary}.: Exportadas y contabilizadas. {summary}.
'Bills: {count}, for {totals}': 'Facturas: {count}, por {totals}'
Download: Descargar
Vendors: Proveedores
Name, tax id and bank accounts. Start with these.: Nombre, identificación fiscal y cuentas bancarias. Empieza por aquí.
Orders: Pedidos
One row for each order line, with its quantity and price.: Una fila por línea de pedido, con su cantidad y su precio.
Receipts: Recepciones
What arrived for each order line. A return has a negative quantity.: Lo que llegó de cada línea de pedido. Una devolución lleva cantidad negativa.
Booked invoices: Facturas contabilizadas
Invoices already in your books, so that a second copy is caught.: Facturas que ya están en tu contabilidad, para detectar una segunda copia.
What does the file list?: ¿Qué contiene el archivo?
'Stored now: {count}.': 'Registros guardados: {count}.'
'Imported {name}: {counts}.': Se importó {name} ({counts}).
A CSV or Excel file. Exports from Odoo, ERPNext and SAP work as they are.: Un archivo CSV o de Excel. Las exportaciones de Odoo, ERPNext y SAP sirven tal cual.
'{format} template': Plantilla {format}
Reading the file…: Leyendo el archivo…
'Choose the column for: {fields}.': 'Elige la columna para: {fields}.'
Preview: Vista previa
Import this file: Importar este archivo
Columns and formats: Columnas y formatos
Columns as you chose them last time: Columnas como las elegiste la última vez
Columns recognised from {system}: Columnas de {system} reconocidas
As the file shows: Según el archivo
Decimal mark: Separador decimal
Day first: Primero el día
Month first: Primero el mes
Date order: Orden de la fecha
Currency, if not stated: Moneda, si no se indica
Sheet: Hoja
The one that fits best: La que mejor encaje
'{added} new, {updated} updated, {unchanged} unchanged': 'altas: {added}, cambios: {updated}, sin cambios: {unchanged}'
No orders yet. Import them from your ERP or a spreadsheet, or add one by hand.: Aún no hay pedidos. Impórtalos de tu ERP o de una hoja de cálculo, o añade uno a mano.
Add an order: Añadir un pedido
Vendor: Proveedor
Net amount: Importe neto
Received: Recibido
Billed: Facturado
Open order: Pedido abierto
Closed order: Pedido cerrado
Goods: Bien
Service: Servicio
Lines: Líneas
Edit: Editar
Ordered: Pedido
From the ERP's total: Del total del ERP
The same number and line again corrects it.: Repite el número y la línea para corregirla.
Negative for a return.: Negativa si es una devolución.
Record a receipt: Registrar una recepción
Save: Guardar
'{name} is already in the list.': '{name} ya está en la lista.'
Purchasing: Compras
'What invoices are checked against: who you buy from, what you ordered and what arrived.': 'Con esto se cotejan las facturas: a quién compras, qué pediste y qué llegó.'
Import: Importar
New bank account for {vendor}: Cuenta bancaria nueva de {vendor}
Asked for by {name}. Check it with the vendor, on a number that you already know.: La solicitó {name}. Compruébala con el proveedor, en un teléfono que ya conozcas.
'On file: {accounts}': 'Registradas: {accounts}'
'After the change: {accounts}': 'Tras el cambio: {accounts}'
Confirm: Confirmar
Decline: Denegar
No vendors yet. Import your vendor list, or add one by hand.: Aún no hay proveedores. Importa tu lista o añade uno a mano.
Add a vendor: Añadir un proveedor
Bank accounts: Cuentas bancarias
No order needed up to: Sin pedido hasta
Bank accounts, one to a line: Cuentas bancarias, una por línea
For rent, utilities and the like. Only an admin can set it.: Para alquileres, suministros y similares. Solo un administrador puede fijarlo.
Search: Buscar
Select a row to see and edit it.: Selecciona una fila para verla y editarla.
Nothing matches the search.: Nada coincide con la búsqueda.
Saved.: Guardado.
Includes sample data: Incluye datos de ejemplo
Remove sample data: Quitar los datos de ejemplo
Load sample data: Cargar datos de ejemplo
Overview: Resumen
Once invoices arrive, this page shows how many pass untouched, what is flagged and what falls due.: Cuando lleguen facturas, aquí verás cuántas pasan sin intervención, cuáles quedan para revisión y qué vence.
Import vendors and orders: Importar proveedores y pedidos
Upload invoices: Subir facturas
Touchless rate: Sin intervención
'Approved with no person''s help: {count}': 'Aprobadas sin ayuda de nadie: {count}'
Flags by reason: Alertas por motivo
An invoice can have several.: Una factura puede tener varios.
Nothing is waiting for a person.: No hay nada pendiente de revisión.
'Before tax: {totals}': 'Sin impuestos: {totals}'
Received but not billed: Recibido y sin facturar
Everything received on open orders has been billed.: Todo lo recibido de los pedidos abiertos está facturado.
Past 30 days: Últimos 30 días
Next 7 days: Próximos 7 días
Next 30 days: Próximos 30 días
Any date: Cualquier fecha
Falling due: Vencimientos
Cotejo does not know which are already paid.: Cotejo no sabe cuáles están ya pagadas.
Due date: Vencimiento
Nothing falls due in these days.: No vence nada en estos días.
'To pay: **{totals}**': 'A pagar: **{totals}**'
Amount payable: Importe a pagar
Showing {shown} of {count}. The total covers them all.: Se muestran {shown} de {count}. El total lo incluye todo.
