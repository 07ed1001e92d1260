'Invoices: {shown} of {count}': 'Facturas: {shown} de {count}'
Not stated: No consta
Documents: Documentos
Line: Línea
Value: Valor
Received, not billed: Recibido sin facturar
Still to receive: Pendiente de recibir
Spend by vendor: Gasto por proveedor
Spend by month: Gasto por mes
Month: Mes
Totals by status: Totales por estado
Totals by reason: Totales por motivo
Orders: Pedidos
Vendors: Proveedores
Ordered: Pedido
Received: Recibido
Billed: Facturado
Reason: Motivo
