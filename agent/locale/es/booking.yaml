'No audit entry has the hash {hash}: the log was rewritten or cut.': 'Ninguna entrada de auditoría tiene el hash {hash}: el registro se reescribió o se recortó.'
