MCP servers: Servidores MCP
Their tools pass the same checks as Cotejo's own, and need approval unless you mark them read-only.: Sus herramientas pasan los mismos controles que las de Cotejo y requieren aprobación, salvo que las marques como de solo lectura.
Name: Nombre
'Headers for a URL, or variables for a command: NAME=value, one to a line': 'Cabeceras para una URL o variables para un comando: NOMBRE=valor, una por línea'
Its tools only read, so they need no approval: Sus herramientas solo leen, así que no requieren aprobación
Budget for each run: Presupuesto de cada ejecución
The web: La web
SearXNG address: Dirección de SearXNG
Private hosts that the agent may read: Servidores privados que el agente puede leer
Save: Guardar
'{count} tools': '{count} herramientas'
Add: Añadir
Optional: Opcional
None: Ninguno
Read-only: Solo lectura
Remove: Quitar
Add a server: Añadir un servidor
Its URL, or the command that starts it: Su URL o el comando que lo inicia
Turns to correct a rejected call: Turnos para corregir una llamada rechazada
Each agent's own: Las de cada agente
No limit: Sin límite
Needs the model's prices.: Requiere los precios del modelo.
Without your tax id, Cotejo cannot check that an invoice is addressed to you.: Sin tu identificación fiscal, Cotejo no puede comprobar que una factura va dirigida a ti.
Company name: Nombre de la empresa
The check digit of this tax id is wrong. Invoices to any other id are rejected.: El dígito de control de esta identificación fiscal no es correcto. Las facturas dirigidas a cualquier otra se rechazan.
Tax id: Identificación fiscal
NIF, RUC, RFC, VAT number…: NIF, RUC, RFC, CUIT…
Set in the environment or .env, which win over this page.: Definido en el entorno o en .env, que prevalecen sobre esta página.
Saved.: Guardado.
Cotejo works without a language model. With one it understands freer requests; the rules still decide.: Cotejo funciona sin modelo de lenguaje. Con uno entiende peticiones más libres; las reglas siguen decidiendo.
No model: Sin modelo
Custom: Otro
Language model: Modelo de lenguaje
A key is stored. Leave this empty to keep it.: Hay una clave guardada. Déjalo vacío para conservarla.
Server address: Dirección del servidor
API key: Clave de API
Price of a million input tokens: Precio del millón de tokens de entrada
Price of a million output tokens: Precio del millón de tokens de salida
Main model: Modelo principal
Name the main model.: Indica el modelo principal.
'The key comes from the environment, so set the server''s address there too: OPENAI_BASE_URL.': 'La clave viene del entorno, así que define allí también la dirección del servidor: OPENAI_BASE_URL.'
Asking the model…: Preguntando al modelo…
'This server offers: {names}': 'Este servidor ofrece: {names}'
Test connection: Probar la conexión
Cheaper model, for summaries and plans: Modelo económico, para resúmenes y planes
Settings: Ajustes
Company: Empresa
Rules: Reglas
Model: Modelo
Budgets and tools: Presupuestos y herramientas
Booking: Contabilización
Reading hints: Pistas de lectura
People and API: Personas y API
Accounts: Cuentas
Disabled: Desactivada
API tokens: Tokens de API
Other systems can hand in documents and tasks over HTTP. The API is off until a token is made.: Otros sistemas pueden enviar documentos y tareas por HTTP. La API está apagada hasta que se crea un token.
Clerks upload and correct. Approvers also approve and reject. Admins also change settings.: Los auxiliares suben y corrigen. Los aprobadores además aprueban y rechazan. Los administradores además cambian los ajustes.
? There are no accounts, so Cotejo is yours alone and answers only on this computer. The first account is an admin; it turns sign-in on and keeps your conversations.
: No hay cuentas, así que Cotejo es solo tuyo y responde únicamente en este equipo. La primera cuenta es de administrador; activa el inicio de sesión y conserva tus conversaciones.
Add account: Añadir cuenta
Clerk: Auxiliar
Approver: Aprobador
Admin: Administrador
Make token: Crear token
Password: Contraseña
Role: Rol
What it is for: Para qué es
Acts as: Actúa como
Copy it now. It will not be shown again.: Cópialo ahora. No se volverá a mostrar.
Revoke: Revocar
New password: Nueva contraseña
Unchanged: Sin cambios
Approve without a person up to: Aprobar sin intervención hasta
Finish set-up: Terminar la configuración
Main currency: Moneda principal
