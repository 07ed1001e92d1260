No ERP is set. Enter Tryton's address in Settings, or set COTEJO_TRYTON_URL.: No hay ningún ERP configurado. Escribe la dirección de Tryton en Ajustes o define COTEJO_TRYTON_URL.
This write does not need attention.: Este cambio no requiere atención.
Completed: Completada
Over budget: Presupuesto agotado
Iteration limit: Límite de iteraciones
Awaiting approval: Espera aprobación
Stopped: Detenida
Failed: Fallida
Message from {user}: Mensaje de {user}
Memories recalled: Recuerdos recuperados
Earlier messages summarised: Mensajes anteriores resumidos
Plan made: Plan elaborado
'{agent} takes over': Turno de {agent}
'{model} replied': '{model} respondió'
'{count} tokens': '{count} tokens'
'{tool} needs approval': '{tool} necesita aprobación'
Approved by {user}: Aprobado por {user}
Denied by {user}: Denegado por {user}
'{path} exists already.': '{path} ya existe.'
The backup's audit log was altered, so nothing was restored.: El registro de auditoría de la copia fue alterado, así que no se restauró nada.
This workspace is in PostgreSQL. Use pg_dump and pg_restore.: Este espacio de trabajo está en PostgreSQL. Usa pg_dump y pg_restore.
'{path} could not be written: {cause}': 'No se pudo escribir {path}: {cause}'
'{path} is not a whole Cotejo backup, so nothing was restored.': '{path} no es una copia de seguridad completa de Cotejo, así que no se restauró nada.'
The built-in router: El enrutador integrado
Administrator: Administrador
