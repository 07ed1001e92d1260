Add a memory: Añadir un recuerdo
Import: Importar
Last 24 hours: Últimas 24 horas
Last 7 days: Últimos 7 días
Last 30 days: Últimos 30 días
Last 12 months: Últimos 12 meses
Containing: Que contengan
Visible to: Visible para
Source: Origen
Saved: Guardado
A JSON Lines file, one memory per line. Only the content is required. Every line is stored.: Un archivo JSON Lines, con un recuerdo por línea. Solo el contenido es obligatorio. Se guardan todas las líneas.
File: Archivo
Export: Exportar
No memory matches these filters.: Ningún recuerdo cumple estos filtros.
Other people's personal memories are private, so they are not listed.: Los recuerdos personales de los demás son privados, por eso no aparecen.
Nothing is remembered yet: Aún no hay recuerdos
Tell the agent a fact in the chat, such as “Remember that Aceros del Norte is paid at 60 days”.: Cuéntale un dato al agente en el chat, por ejemplo «Recuerda que a Aceros del Norte se le paga a 60 días».
The reasons that people give when they resolve a flag are kept here too.: Aquí también se guardan los motivos que se dan al resolver una alerta.
Anyone: Cualquiera
Any source: Cualquier origen
Any time: Cualquier fecha
Fact: Dato
Save: Guardar
1 memory: 1 recuerdo
"{count} memories": "{count} recuerdos"
Pinned: Fijado
One fact, naming who or what it is about.: Un solo dato, indicando a quién o a qué se refiere.
Memory saved.: Recuerdo guardado.
That was already remembered.: Eso ya estaba guardado.
Saved as a correction. The earlier version is in its history.: Guardado como corrección. La versión anterior queda en su historial.
"Memories imported: {count}.": "Recuerdos importados: {count}."
Import memories: Importar recuerdos
Recalled from memory: Recuperado de la memoria
A memory that has since been deleted.: Un recuerdo que ya se eliminó.
"{count} memories; close points mean alike. Point at one to read it, or click it.": "{count} recuerdos; los puntos cercanos tienen un significado parecido. Señala uno para leerlo, o haz clic en él."
The map appears once three memories are indexed.: El mapa aparece cuando hay tres recuerdos indexados.
Open: Abrir
The invoice whose flag {name} resolved: La factura cuya alerta resolvió {name}
History: Historial
Runs that used it: Ejecuciones que lo usaron
A pinned memory ranks higher.: Un recuerdo fijado sale antes en los resultados.
It has never been changed.: Nunca se ha modificado.
No run has recalled it yet.: Ninguna ejecución lo ha usado todavía.
Memory deleted.: Recuerdo eliminado.
Imported from {file} by {name}.: Importado de {file} por {name}.
Memory {id}: Recuerdo {id}
Unpin: Dejar de fijar
Pin: Fijar
Delete: Eliminar
This removes it, its history and every summary of it. It cannot be undone.: Se eliminará junto con su historial y todo resumen que lo incluya. No se puede deshacer.
Delete for good: Eliminar para siempre
Saved by {name}.: Guardado por {name}.
A conversation of {name}: Una conversación de {name}
Not needed yet: Aún sin usar
Loading: Cargando
Downloading: Descargando
Ready: Listo
Unavailable: No disponible
Memories: Recuerdos
With a vector: Con vector
Embedding model: Modelo de embeddings
Index file: Archivo del índice
"Indexing: {done} of {total}. Keywords find the rest.": "Indexando: {done} de {total}. El resto se busca por palabras clave."
Index: Índice
The index matches the database.: El índice coincide con la base de datos.
There was no index file at start-up, so it was built from the database.: Al arrancar no había archivo de índice, así que se creó a partir de la base de datos.
The index file was out of date at start-up, so it was rebuilt from the database.: Al arrancar, el índice estaba desactualizado, así que se reconstruyó a partir de la base de datos.
The index file was damaged at start-up, so it was rebuilt from the database.: Al arrancar, el índice estaba dañado, así que se reconstruyó a partir de la base de datos.
Rebuild: Reconstruir
Set by COTEJO_EMBEDDING_MODEL: Fijado por COTEJO_EMBEDDING_MODEL
A sentence-transformers name, or a folder: Un nombre de sentence-transformers, o una carpeta
A cache of the database. Rebuilding it loses nothing.: Es una caché de la base de datos. Al reconstruirlo no se pierde nada.
Index rebuilt.: Índice reconstruido.
Changing it indexes every memory again.: Al cambiarlo se vuelven a indexar todos los recuerdos.
Rebuilding…: Reconstruyendo…
Use this model: Usar este modelo
Try again: Reintentar
Memory: Memoria
What the agent remembers between conversations. Memories inform answers; they never change a rule.: Lo que el agente recuerda entre conversaciones. Los recuerdos orientan las respuestas; nunca cambian una regla.
Try a query: Probar una consulta
Map: Mapa
Summaries: Resúmenes
Told in chat: Dicho en el chat
Agent's note: Nota del agente
Resolved flag: Alerta resuelta
Imported: Importado
Added here: Añadido aquí
Whole workspace: Todo el equipo
Only me: Solo yo
A question, in Spanish or English: Una pregunta, en español o en inglés
Query: Consulta
Among the shared memories and: Entre los compartidos y
Hits: Resultados
Mine: Los míos
meaning: significado
keywords: palabras clave
neighbouring lines: líneas vecinas
exact code: código exacto
time: tiempo
base: base
See what the agent would recall for a message, and why.: Mira qué recordaría el agente ante un mensaje, y por qué.
Searching…: Buscando…
No memory matches that.: Ningún recuerdo coincide.
Relevant: Relevante
Left out as irrelevant: Descartado por irrelevante
Vector: Vector
Keyword: Palabras
Final: Final
The full transcript stays stored.: La conversación completa sigue guardada.
Conversation: Conversación
Turns {first} to {last}: Turnos {first} a {last}
Written by the model: Escrito por el modelo
Sentences picked without a model: Frases elegidas sin modelo
No summaries yet. Past {count} messages, a conversation's start is summarised.: Aún no hay resúmenes. Pasados {count} mensajes, se resume el principio de la conversación.
Summary: Resumen
What it replaced: Lo que sustituyó
Fold: Tramo
The summary before it: El resumen anterior
