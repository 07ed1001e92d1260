Only an admin can do this.: Solo un administrador puede hacer esto.
This needs an approver.: Para esto hace falta un aprobador.
Audit entry {number} is missing.: Falta la entrada {number} del registro de auditoría.
Audit entry {number} was changed.: La entrada {number} del registro de auditoría fue modificada.
