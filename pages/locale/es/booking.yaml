Each entry's hash covers the one before, so a change or a removal shows.: El hash de cada entrada incluye el de la anterior, así que cualquier cambio o borrado se detecta.
Verify: Verificar
'The log is whole. Entries: {count}.': 'El registro está íntegro. Entradas: {count}.'
Time: Hora
User: Usuario
Action: Acción
Subject: Objeto
Details: Detalles
Every verdict, approval, booking and change of settings will be recorded here.: Aquí quedará registrado cada veredicto, aprobación, contabilización y cambio de ajustes.
Retry all: Reintentar todas
Step: Paso
Tries: Intentos
Cause: Causa
With an ERP or a webhook set in Settings, each step of a booking is listed here.: Con un ERP o un webhook configurado en Ajustes, aquí aparece cada paso de una contabilización.
'Next try: {time}': 'Próximo intento: {time}'
Retry: Reintentar
Booked in Cotejo's books: Contabilizada en los libros de Cotejo
Booked by webhook: Contabilizada por webhook
Booked before it was imported: Contabilizada antes de importarla
Booked in {system}: Contabilizada en {system}
as {reference}: con el n.º {reference}
Webhook not delivered yet: Webhook aún no entregado
Waiting to be booked: Pendiente de contabilizar
Booking delayed: Contabilización demorada
Not booked, and its draft is still in the ERP: Sin contabilizar, y su borrador sigue en el ERP
Each approved invoice is sent once. Sample data is never sent.: Cada factura aprobada se envía una sola vez. Los datos de ejemplo nunca se envían.
'Approved invoices stay in Cotejo''s own books, ready to export. Or send each one on, exactly once:': 'Las facturas aprobadas quedan en los libros de Cotejo, listas para exportar. También puedes enviar cada una, una sola vez:'
Vendors, orders and receipts come from it, and invoices are posted against its purchase lines.: De él se traen proveedores, pedidos y recepciones, y las facturas se contabilizan contra sus líneas de compra.
Address: Dirección
Database: Base de datos
Pull now: Traer datos
Asking Tryton…: Consultando a Tryton…
'Connected: {company}': 'Conectado: {company}'
'{table}: {added} new, {updated} updated, {unchanged} unchanged.': '{table}: altas, {added}; cambios, {updated}; sin cambios, {unchanged}.'
'For any other system: a signed JSON POST for each invoice, repeated until it is accepted.': 'Para cualquier otro sistema: un POST JSON firmado por cada factura, que se repite hasta que se acepta.'
Signing secret: Secreto de firma
Stored; leave empty to keep: Vacío para conservar el valor
The secret comes from the environment, so set the address there too.: El secreto viene del entorno, así que define allí también la dirección.
Enter the password or secret for this address.: Escribe la contraseña o el secreto para esta dirección.
Each message in the chat starts a run. Its steps, usage and cost will be here.: Cada mensaje del chat inicia una ejecución. Aquí verás sus pasos, su consumo y su coste.
Only those that failed or met a limit: Solo las que fallaron o alcanzaron un límite
From the model's prices in Settings.: Según los precios del modelo en Ajustes.
Valid calls: Llamadas válidas
Tool calls that passed every check the first time.: Llamadas a herramientas que superaron todas las comprobaciones al primer intento.
Corrected calls: Corregidas
Passed on the turn after a rejection.: Aceptadas en el turno siguiente a un rechazo.
Refused calls: Rechazadas
Invalid, ungrounded or denied. These never ran.: No válidas, sin fuente o denegadas. Nunca se ejecutaron.
No run has failed or met a limit.: Ninguna ejecución ha fallado ni alcanzado un límite.
Started: Inicio
Open the conversation: Abrir la conversación
'Iterations: {iterations} · Tool calls: {calls} · Tokens: {tokens} · Cost: {cost}': 'Iteraciones: {iterations} · Llamadas: {calls} · Tokens: {tokens} · Coste: {cost}'
Conversations are private, so no words are shown.: Las conversaciones son privadas, así que no se muestra su contenido.
Needs attention: Requiere atención
Writes: Cambios
Bookings: Contabilizaciones
Audit log: Registro de auditoría
Pending: Pendiente
Done: Hecho
Not in place: Sin efecto
When the agent saves or changes something, it is listed here and can be undone.: Cuando el agente guarde o cambie algo, aparecerá aquí y podrás deshacerlo.
It was interrupted and may have taken effect. If it did not, allow it to run again.: Se interrumpió y puede haber surtido efecto. Si no fue así, permite que se ejecute de nuevo.
Allow a retry: Permitir otro intento
Undo: Deshacer
Booking retried: Contabilización reintentada
Bills exported: Facturas exportadas
Vendors imported: Proveedores importados
Orders imported: Pedidos importados
Receipts imported: Recepciones importadas
Booked invoices imported: Facturas contabilizadas importadas
Vendors saved: Proveedores guardados
Orders saved: Pedidos guardados
Receipts saved: Recepciones guardadas
Limit without an order changed: Límite sin pedido modificado
Bank account declined: Cuenta bancaria rechazada
Sample data removed: Datos de ejemplo quitados
Rules changed: Reglas modificadas
Settings changed: Ajustes modificados
Reading hint deleted: Pista de lectura eliminada
Memory added: Recuerdo añadido
Memory edited: Recuerdo editado
Memory pinned or unpinned: Recuerdo fijado o soltado
Memories imported: Recuerdos importados
Memory deleted: Recuerdo eliminado
Conversation deleted: Conversación eliminada
Write undone: Cambio deshecho
Retry allowed: Reintento permitido
Account added: Cuenta añadida
Account changed: Cuenta modificada
Signed in: Inicio de sesión
Token made: Token creado
Token revoked: Token revocado
Backup made: Copia de seguridad creada
Backup restored: Copia de seguridad restaurada
