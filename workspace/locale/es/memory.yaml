The embedding model is downloading. Until it is ready, memories are found by keywords alone.: El modelo de embeddings se está descargando. Hasta que esté listo, los recuerdos se buscan solo por palabras clave.
"The embedding model cannot be loaded, so memories are found by keywords alone: {why}": "No se puede cargar el modelo de embeddings, así que los recuerdos se buscan solo por palabras clave: {why}"
There is no memory {id}. It may have been deleted or corrected.: No existe el recuerdo {id}. Puede que se haya eliminado o corregido.
A memory cannot be empty.: Un recuerdo no puede estar vacío.
A memory can have {most} characters at most.: Un recuerdo puede tener {most} caracteres como máximo.
it is not UTF-8 text. Save the file as UTF-8.: no es texto UTF-8. Guarda el archivo como UTF-8.
each line must be one JSON object, such as {example}.: cada línea debe ser un objeto JSON, como {example}.
'"content" must be a text that is not empty.': '"content" debe ser un texto que no esté vacío.'
'"{value}" is not a date. Write it like 2025-03-31.': '"{value}" no es una fecha. Escríbela como 2025-03-31.'
'in "{value}", day and month could be either way round. Write it like 2025-03-31.': 'en "{value}" no se sabe cuál es el día y cuál el mes. Escríbela como 2025-03-31.'
'"metadata" must be an object of {most} characters at most.': '"metadata" debe ser un objeto de {most} caracteres como máximo.'
"{file} is over {size} MB. Split it.": "{file} ocupa más de {size} MB. Divídelo."
"{file} is empty.": "{file} está vacío."
"{file}, line {line}: {cause} Nothing was imported.": "{file}, línea {line}: {cause} No se importó nada."
Personal memories are private.: Los recuerdos personales son privados.
"Remember: “{text}”": "Recordar: «{text}»"
"Save this note: “{text}”": "Guardar esta nota: «{text}»"
"Remember for everyone in this workspace: “{text}”": "Recordar para todo el equipo: «{text}»"
"Forget for good: “{text}”": "Olvidar para siempre: «{text}»"
A forgotten memory cannot be brought back.: Un recuerdo olvidado no se puede recuperar.
The agent's instructions are not a fact to remember.: Las instrucciones del agente no son un dato que recordar.
