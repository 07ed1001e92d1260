The other {count} are on the Invoices page.: Las otras {count} están en la página Facturas.
That invoice is no longer stored.: Esa factura ya no está guardada.
Tokens: Tokens
Tool calls: Llamadas
Seconds: Segundos
Iterations: Iteraciones
Cost: Coste
New conversation: Nueva conversación
Show earlier messages: Ver mensajes anteriores
Ask a question, or attach an invoice: Haz una pregunta o adjunta una factura
Search conversations: Buscar conversaciones
Agent: Agente
Assistant: Asistente
Researcher: Investigador
Coder: Programador
Reviewer: Revisor
Team: Equipo
answering: respuesta
thinking: pensando
Iteration {number}: Iteración {number}
Result: Resultado
Done earlier: Ya estaba hecho
Needs approval: Requiere aprobación
Plan: Plan
After the review: Tras la revisión
Running: En curso
No result: Sin resultado
'Steps · iterations: {iterations} · tool calls: {calls}': 'Pasos · iteraciones: {iterations} · llamadas: {calls}'
Stop: Detener
Starting…: Empezando…
':orange-background[Highlighted] figures are in no document, record or message of yours: {figures}': 'Las cifras :orange-background[resaltadas] no figuran en ningún documento, registro ni mensaje tuyo: {figures}'
The agent has read text that others wrote, so it may write nothing without you.: El agente ha leído texto escrito por terceros, así que no puede guardar nada sin ti.
Approve: Aprobar
Deny: Denegar
Your approval is needed: Hace falta tu aprobación
Drop an invoice, and watch it get checked: Suelta una factura y mira cómo se coteja
? Attach a supplier's PDF, XML or photo below. Cotejo reads it, matches it to your orders and receipts, and approves, flags or rejects it by fixed rules.
: Adjunta abajo el PDF, el XML o la foto de un proveedor. Cotejo lo lee, lo compara con tus pedidos y recepciones, y lo aprueba, lo deja en revisión o lo rechaza según reglas fijas.
'Or ask:': 'O pregunta:'
Which invoices are flagged?: ¿Qué facturas están en revisión?
How much did we spend by vendor?: ¿Cuánto gastamos por proveedor?
What falls due this month?: ¿Qué vence este mes?
What can you do?: ¿Qué puedes hacer?
Set up for your company: Configurar para tu empresa
'Language model: {name}. It proposes; the rules decide.': 'Modelo de lenguaje: {name}. El modelo propone; las reglas deciden.'
'**Sample data is loaded.** Pick a sample invoice to review:': '**Los datos de ejemplo están cargados.** Elige una factura de ejemplo para revisar:'
'No language model is in use: a built-in router answers.': 'Sin modelo de lenguaje: responde un enrutador integrado.'
'No language model is in use: a built-in router answers. An admin can add one in Settings.': 'No se usa ningún modelo de lenguaje: responde un enrutador integrado. Un administrador puede añadir uno en Ajustes.'
Remove sample data: Quitar los datos de ejemplo
Add one in Settings: Añadir uno en Ajustes
'**Just looking?** Try it on a small invented company. You can remove it at any time.': '**¿Solo quieres probar?** Usa una pequeña empresa inventada. Puedes quitarla cuando quieras.'
Load sample data: Cargar datos de ejemplo
Review this invoice: Revisa esta factura
Loading sample data…: Cargando los datos de ejemplo…
Chat: Chat
Invoices: Facturas
Overview: Resumen
Purchasing: Compras
Runs: Ejecuciones
Memory: Memoria
Sign out: Cerrar sesión
Current password: Contraseña actual
Change password: Cambiar la contraseña
Sign in to go on.: Inicia sesión para continuar.
Delete this conversation: Eliminar esta conversación
Its messages and attachments go for good. The invoices it reviewed and the memories it saved stay.: Sus mensajes y adjuntos se borran para siempre. Las facturas que revisó y los recuerdos que guardó se conservan.
Keep it: Conservarla
Choose a file: Elegir archivo
'**Next, import your vendors, orders and receipts.** Invoices are checked against them.': '**Ahora, importa tus proveedores, pedidos y recepciones.** Con ellos se cotejan las facturas.'
Loading the memory. This happens once after each start…: Cargando la memoria. Solo ocurre una vez tras cada arranque…
