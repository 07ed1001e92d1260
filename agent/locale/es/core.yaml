Only an admin can do this.: Solo un administrador puede hacer esto.
This needs an approver.: Para esto hace falta un aprobador.
Audit entry {number} is missing.: Falta la entrada {number} del registro de auditoría.
Audit entry {number} was changed.: La entrada {number} del registro de auditoría fue modificada.
I stopped at this run's limit of {size} tokens.: Me detuve en el límite de {size} tokens de esta ejecución.
I stopped at this run's limit of {size} tool calls.: Me detuve en el límite de {size} llamadas a herramientas de esta ejecución.
I stopped at this run's time limit of {size} seconds.: Me detuve en el límite de tiempo de {size} segundos de esta ejecución.
I stopped at this run's limit of {size} iterations.: Me detuve en el límite de {size} iteraciones de esta ejecución.
I stopped at this run's cost limit of {size}.: Me detuve en el límite de coste de {size} de esta ejecución.
That call is not waiting for approval.: Esa llamada no está esperando aprobación.
Type a message or attach a file.: Escribe un mensaje o adjunta un archivo.
A message can have {most} characters at most.: Un mensaje puede tener {most} caracteres como máximo.
Attach {most} files at most; the Invoices page takes any number.: Adjunta {most} archivos como máximo; la página Facturas admite cualquier cantidad.
That conversation belongs to someone else.: Esa conversación es de otra persona.
There is no run {id}.: No existe la ejecución {id}.
Stopped.: Detenido.
I stopped because the model kept repeating the same call to {tool}.: Me detuve porque el modelo repetía la misma llamada a {tool}.
'I stopped because the model could not correct its request, which was not carried out:': 'Me detuve porque el modelo no supo corregir su petición, que no se ejecutó:'
I had found nothing yet.: Aún no había encontrado nada.
'What I had found:': 'Lo que había encontrado:'
The run failed unexpectedly ({kind}).: La ejecución falló de forma inesperada ({kind}).
'This needs your approval before I go on:': 'Necesito tu aprobación para continuar:'
The review found no faults.: La revisión no encontró fallos.
'The review did not pass:': 'No superó la revisión:'
An earlier try was interrupted and may have taken effect, so it was not repeated.: Un intento anterior se interrumpió y pudo surtir efecto, así que no se repitió.
There is nothing to undo.: No hay nada que deshacer.
The next request needed about {size} tokens.: La siguiente petición necesitaba unos {size} tokens.
The answer was too long, and ends here.: La respuesta era demasiado larga y termina aquí.
That limit cannot be used ({fault}).: No se puede usar ese límite ({fault}).
