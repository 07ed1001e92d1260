A role is clerk, approver or admin.: El rol debe ser clerk, approver o admin.
The workspace needs one admin who can sign in.: Hace falta al menos un administrador que pueda iniciar sesión.
The account {name} is disabled.: La cuenta {name} está desactivada.
'Choose another name: letters, digits and . @ + - with no spaces.': 'Elige otro nombre: letras, cifras y . @ + - sin espacios.'
The name or the password is wrong.: El nombre o la contraseña no son correctos.
A password needs {count} characters or more.: La contraseña necesita al menos {count} caracteres.
There is already an account named {name}.: Ya existe una cuenta llamada {name}.
There is no account named {name}.: No existe ninguna cuenta llamada {name}.
There is no such token.: Ese token no existe.
Too many tries. Wait {seconds} seconds.: Demasiados intentos. Espera {seconds} segundos.
'{name} could not be reviewed ({kind}). Please report this.': No se pudo revisar {name} ({kind}). Por favor, informa de este fallo.
'There is no agent {name}. There are: {names}.': 'No existe el agente {name}. Hay estos: {names}.'
Sign in: Iniciar sesión
'These are not settings that can be stored: {names}': 'Estos ajustes no se pueden guardar: {names}'
