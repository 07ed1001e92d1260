# What the router learns each intent from. Write an example as the router sees it: in lower case, without accents or
# punctuation, and with marks for what it recognises (@vendor, @period, @status, @reason, @kind, @amount, @currency,
# @sort, @by, @due, @invoice, @order, @n). Examples are separated by ";". They are model-written.
list:
  en: >-
    how many times did @vendor invoice us; how often has @vendor billed; how many from @vendor; what is @status; which are @status;
    i would like to know which invoices are @status at the moment; do we have an invoice @amount; anything @amount; what did we receive @period;
    who has @reason; did any vendor have a @reason; which suppliers have @status invoices; has acme sent anything; when did @vendor @sort bill us;
    list invoices; invoices; show all invoices; show me the invoices; what invoices do we have; how many invoices are there;
    how many invoices do we have; @status invoices; list the @status invoices; which invoices were @status; what got @status;
    how many were @status; how many invoices are @status; is anything @status; do we have any @status bills; show me what is
    @status; invoices from @vendor; @vendor invoices; what has @vendor sent us; how many invoices did @vendor send;
    did we get anything from @vendor; @status invoices from @vendor; invoices in @period; what came in @period;
    which bills arrived @period; number of invoices in @period; invoice count; invoices @amount; any bills @amount;
    which invoices are @amount; invoices in @currency; any @reason; which invoices have a @reason; invoices @status for @reason;
    @reason invoices; were there any @reason; list @kind; how many @kind do we have; any @kind from @vendor; @sort invoice;
    what is the @sort invoice; @sort @n invoices; show the @n @sort bills; @sort invoice from @vendor; which one is the @sort;
    who sent the @sort invoice; why were invoices @status; why was the @vendor invoice @status; count the documents;
    give me every invoice we have on file; pull up the bills for @vendor in @period; can i see the queue; what is in the queue;
    export the invoices to a table; invoices with @reason; how much was the @sort invoice; when was the @sort invoice from @vendor;
    i need a list of all documents; show everything; has @vendor had any invoices @status; find invoices from acme;
    what do i need to look at; are there invoices from acme corp; how many @status and how many @status
  es: >-
    cuantas veces nos facturo @vendor; cuantas tiene @vendor; cuantas van de @vendor; que hay @status; todo lo de @vendor; lo @status de @period;
    me gustaria saber que facturas siguen @status; tenemos alguna factura @amount; que recibimos @period; algun proveedor tiene @reason;
    que proveedores tienen facturas @status; nos ha mandado algo acme; cuando nos facturo @vendor por @sort vez; existen documentos @status;
    facturas; lista las facturas; listado de facturas; muestrame todas las facturas; que facturas tenemos; cuantas facturas hay;
    cuantas facturas tenemos; facturas @status; dame las facturas @status; que facturas fueron @status; cuales estan @status;
    cuantas se @status; cuantas facturas estan @status; hay alguna @status; que tengo @status; ver @status; facturas de @vendor;
    que nos ha enviado @vendor; cuantas facturas mando @vendor; tenemos algo de @vendor; facturas @status de @vendor;
    facturas de @period; que llego @period; que facturas entraron en @period; numero de facturas de @period; facturas @amount;
    hay facturas @amount; cuales son @amount; facturas en @currency; hay @reason; que facturas tienen @reason;
    facturas @status por @reason; facturas @reason; alguna con @reason; @kind; cuantas @kind hay; @kind de @vendor;
    la factura @sort; cual es la factura @sort; las @n facturas @sort; @sort @n facturas; la @sort factura de @vendor;
    cual es la @sort; de quien es la factura @sort; por que se @status facturas; por que esta @status la factura de @vendor;
    cuenta los documentos; sacame todos los comprobantes; busca las facturas de @vendor de @period; que hay en la bandeja;
    quiero ver la cola; cantidad de facturas registradas; de cuanto es la factura @sort; ensename todo; busca facturas de acme;
    a @vendor le hemos @status alguna; cuantas @status y cuantas @status; relacion de comprobantes @status
spend:
  en: >-
    what has acme charged us; what has acme billed; how much did acme cost; what is the bill for @period; how much went out in @period;
    how much money went to @vendor; what are we spending on @vendor; total purchases; total not counting @status; what is our exposure to @vendor;
    how much have we spent; total spend; what is our total spending; spend; how much did we spend with @vendor; spend with @vendor;
    total for @vendor; @vendor total; how much has @vendor billed us; what did @vendor charge us in total;
    how much did we spend in @period; @period spend; total invoiced in @period; spend @by; spending @by; break it down @by;
    totals @by; chart the spend @by; how many invoices @by; invoices @by; @by do we spend the most with; @sort @by; @by @sort;
    what is the total of the @status invoices; how much is @status; sum of @status invoices; how much money is tied up in @status bills;
    what do the invoices add up to; how much in @currency; total amount in @currency; average invoice amount;
    what is the average invoice from @vendor; how much vat did we pay; total tax in @period; net total for @vendor;
    compare spend with @vendor and @vendor; how much have we bought from @vendor; how much have we paid @vendor;
    what did @period cost us; value of the @kind; total expenses @period; how much do they add up to; what is the total;
    how much did we spend with acme; add up all invoices; how much business have we done with @vendor; grand total
  es: >-
    cuanto nos ha cobrado acme; cuanto nos costo @period; cuanto salio en @period; cuanto dinero se llevo @vendor; que llevamos gastado con @vendor;
    compras totales; total sin contar las @status; en cuanto va el gasto; cuanto se facturo; cuanto es lo de @vendor; cuanto representan las @status;
    cuanto hemos gastado; gasto total; cual es el gasto total; gastos; cuanto gastamos con @vendor; gasto con @vendor;
    total de @vendor; total @vendor; cuanto nos ha facturado @vendor; cuanto nos cobro @vendor en total; cuanto gastamos en @period;
    gasto de @period; total facturado en @period; gasto @by; gastos @by; desglose @by; totales @by; grafico del gasto @by;
    cuantas facturas @by; facturas @by; con @by gastamos mas; @sort @by; a @by le compramos mas; cuanto suman las facturas @status;
    importe total de las @status; cuanto dinero hay @status; monto @status; a cuanto ascienden las facturas; cuanto en @currency;
    total en @currency; importe medio de las facturas; promedio por factura de @vendor; cuanto iva hemos soportado;
    total de igv de @period; base imponible de @vendor; compara el gasto de @vendor y @vendor; cuanto le hemos comprado a @vendor;
    cuanto le hemos pagado a @vendor; cuanto llevamos gastado @period; importe de las @kind; cuanto suman; cual es el total;
    cuanto gastamos con acme; suma todas las facturas; cuanto se nos fue en @period; volumen de compras con @vendor; cuanta plata
due:
  en: >-
    what is @due; what is @due @period; which invoices are @due; @due invoices; anything @due; how much do we @due;
    how much do we @due @vendor; what falls @due @period; what is coming @due soon; upcoming @due dates; bills @due @period
  es: >-
    que @due; que @due @period; que facturas @due; facturas @due; hay algo @due; cuanto @due; cuanto le @due a @vendor;
    proximos @due; que @due pronto; @due de @period
explain:
  en: >-
    who issued it; what order is it for; how much was it; is it @status; what currency is it in; when is it dated;
    @invoice; invoice @invoice; why was @invoice @status; what happened with @invoice; show invoice @invoice; explain @invoice;
    what is the total of @invoice; who sent @invoice; status of @invoice; why; why is that; how come; why was it @status;
    explain; what is wrong with it; what was the reason; show me its lines; tell me more about that one; more details;
    what is the problem with that invoice; who is it from; when was it issued; explain the verdict; what is on it
  es: >-
    quien la envio; a que pedido corresponde; de cuanto era; esta @status; cuando se emitio; en que moneda viene;
    factura @invoice; por que se @status la @invoice; que paso con la @invoice; explica la factura @invoice; estado de @invoice;
    de cuanto es la @invoice; por que; y eso; por que motivo; por que fue @status; explicamelo; que problema tiene;
    cual fue el motivo; muestrame sus lineas; dame mas detalles; que le pasa a esa factura; de quien es; de que fecha es; que incluye
orders:
  en: >-
    @order; order @order; who is the vendor on @order; how much was received on @order; what is left to bill on @order;
    list purchase orders; orders; open orders; how many purchase orders do we have; which orders are closed; orders with @vendor;
    what have we ordered from @vendor; what is received but not billed; unbilled orders; which orders have not been invoiced;
    what are we still waiting to receive; orders pending delivery; show the pos; goods received not invoiced; what about its order;
    how many units were ordered; show me that order; what does the order say; what was on the po
  es: >-
    pedido @order; de que proveedor es la orden @order; cuanto se recibio del @order; que falta por facturar del @order;
    lista los pedidos; pedidos; pedidos abiertos; cuantas ordenes de compra hay; que pedidos estan cerrados; pedidos de @vendor;
    que le hemos pedido a @vendor; que esta recibido sin facturar; pedidos sin facturar; ordenes pendientes de facturar;
    que falta por recibir; pedidos pendientes de entrega; ver las ocs; mercancia recibida no facturada; y su pedido;
    cuantas unidades se pidieron; muestrame ese pedido; que dice el pedido; que decia la orden
vendor:
  en: >-
    do we buy from acme; do we deal with @vendor; have we ever worked with acme corp; which account do we pay @vendor into; do we know @vendor;
    @vendor; tell me about @vendor; who is @vendor; @vendor history; history of @vendor; what is our history with @vendor;
    details of vendor @vendor; what is the tax id of @vendor; @vendor bank account; which iban do we have for @vendor;
    is @vendor in the vendor list; is @vendor one of our suppliers; how is @vendor doing; summary of @vendor; vendor profile for @vendor;
    info on supplier acme; what is their tax id; track record of @vendor; list vendors; vendors; who are our suppliers;
    how many vendors do we have; how many suppliers are there; how many suppliers have we got on file; number of vendors; show the supplier list; which vendors do we work with; who do we buy from; vat number of @vendor
  es: >-
    a que cuenta se le paga a @vendor; a que cuenta depositamos a @vendor; le compramos a acme; trabajamos con acme; en que cuenta pagamos a @vendor; cual es el cci de @vendor; conocemos a @vendor; numero de cuenta de @vendor;
    hablame de @vendor; quien es @vendor; historial de @vendor; historico con @vendor; como nos ha ido con @vendor;
    datos del proveedor @vendor; cual es el cif de @vendor; ruc de @vendor; cuenta bancaria de @vendor; que iban tiene @vendor;
    esta @vendor dado de alta; es @vendor proveedor nuestro; resumen de @vendor; ficha de @vendor; informacion del proveedor acme;
    cual es su nif; lista de proveedores; proveedores; quienes son nuestros proveedores; cuantos proveedores tenemos;
    con que proveedores trabajamos; que proveedores hay registrados; maestro de proveedores
overview:
  en: >-
    overview; give me a summary; summary of @period; how are we doing; how are things; where do we stand; status report;
    what is the touchless rate; what share of invoices is @status automatically; what percentage was @status; approval rate;
    summarise the invoices; how do the books look; dashboard; how did @period go; catch me up; state of the books
  es: >-
    resumen; dame un resumen; resumen de @period; como vamos; como van las facturas; como esta la cosa; estado general; situacion actual;
    que porcentaje se @status; tasa de aprobacion automatica; cuantas se @status sin intervencion; resume las facturas; hazme un resumen de los comprobantes; panorama general;
    como fue @period; ponme al dia; balance de las facturas
followup:
  en: >-
    and the @status ones; and @status; what about @vendor; and @vendor; and in @period; what about @period; how about @period;
    only the @status ones; just @vendor; and in @currency; same for @vendor; only those @amount; now @by; and @by; and the @sort;
    and for @period; of those which are @status; and acme; what about acme; which ones; show them; list them; how many is that;
    the @sort one; i meant @vendor; and @invoice; which are they; and from @vendor; the one from @vendor; sort them @sort
  es: >-
    y las @status; y @status; y de @vendor; y @vendor; y en @period; y @period; que tal @period; solo las @status; solo de @vendor;
    y en @currency; lo mismo para @vendor; solo las @amount; ahora @by; y @by; y la @sort; y con @vendor; de esas cuales estan @status;
    y acme; y de acme; cuales; cuales son; muestramelas; cuantas son; la @sort; me refiero a @vendor; y la @invoice; la de @vendor;
    ordenalas; ordenalas @sort
recall:
  en: >-
    what is the limit for petty cash; do we make payments on @period; who should @status invoices be sent to; who signs off travel expenses;
    what is the rule for invoices from freelancers; where do we file the originals; how long do we keep invoices; what is my extension;
    what do you remember; what do you remember about @vendor; what do you know about @vendor; what did i tell you about the audit;
    what are the payment terms of @vendor; when do we pay @vendor; who is our contact at @vendor; what is the phone number of @vendor;
    which day does @vendor deliver; what discount does @vendor give us; what is my name; what is my favourite colour;
    who approves invoices when i am away; when do we close the month; what did i say about payment days; do i have any notes on the meeting;
    show my notes; what was in my note about the budget; who handles the @vendor account; which cost centre do we use for travel;
    what is our policy on freight charges; when is the audit; where is the warehouse; who is my manager; what currency do i prefer;
    how many days do we have to pay @vendor; what did we agree with @vendor; what is the wifi password; who is the accountant;
    what is the capital of france; who won the world cup; how tall is mount everest; what is a purchase order; what does vat mean;
    what is the weather like @period; what time is it; what is the vat rate in spain; what is the exchange rate of the dollar;
    @vendor pays at @n days; our contact at @vendor is maria; my name is john; we close the books on the fifth; i prefer short answers;
    @vendor gives us a @n % discount; the office is closed on fridays; what is our budget for marketing; how does @vendor want to be paid
  es: >-
    cual es el tope de viaticos; que dias se paga; a quien se mandan las facturas @status; quien firma los gastos de viaje;
    donde archivamos los originales; cuanto tiempo guardamos las facturas; cual es mi anexo; cada cuanto se hace inventario;
    que recuerdas; que recuerdas de @vendor; que sabes de @vendor; que te dije sobre la auditoria; cuales son las condiciones de pago de @vendor;
    a cuantos dias pagamos a @vendor; quien es nuestro contacto en @vendor; cual es el telefono de @vendor; que dia entrega @vendor;
    que descuento nos hace @vendor; como me llamo; cual es mi color favorito; quien aprueba las facturas cuando no estoy;
    cuando cerramos el mes; que te comente del plazo de pago; tengo notas de la reunion; muestra mis notas; que apunte sobre el presupuesto;
    quien lleva la cuenta de @vendor; que centro de coste usamos para viajes; cual es nuestra politica de portes; cuando es la auditoria;
    donde esta el almacen; quien es mi jefe; que moneda prefiero; que acordamos con @vendor; cual es la clave del wifi; quien es el contador;
    cual es la capital de francia; quien gano el mundial; cuanto mide el everest; que es una detraccion; que significa igv;
    que tiempo hace @period; que hora es; cual es el tipo de iva en espana; a cuanto esta el dolar; @vendor cobra a @n dias;
    el contacto de @vendor es maria; me llamo juan; cerramos el dia cinco; prefiero respuestas cortas; @vendor nos da un @n % de descuento;
    cual es el presupuesto de marketing; plazo de pago de @vendor; correo de @vendor
search:
  en: >-
    search the web for vat rates; look up the ecb interest rate; google peppol; find news about electronic invoicing;
    search for the best accounting software; research late payment law; what does the internet say about @vendor; find out online who owns it;
    @sort news on inflation; look online for reviews of @vendor; search python decimal rounding
  es: >-
    busca en internet el tipo de iva; busca informacion sobre verifactu; investiga la ley de morosidad; googlea peppol;
    noticias sobre factura electronica; que dice la web de @vendor; averigua en linea el tipo de cambio; @sort noticias de la sunat;
    busca el mejor programa de contabilidad; buscar tasa de detraccion
generate:
  en: >-
    give me a summary of hamlet; is it better to rent or to own; help me write a speech; make a presentation about our results;
    write a poem; write a poem about invoices; tell me a joke; tell me a story; translate this into french; translate good morning to german;
    draft an email to @vendor; write a letter asking for a discount; what do you think about remote work; what is your opinion of @vendor;
    should we change suppliers; give me advice on negotiating; summarise this text; rewrite this more formally; brainstorm names for a product;
    explain the difference between a debit and a credit; explain how factoring works; explain quantum physics; give me a recipe for pasta; write a python function that sorts a list; compose a haiku; recommend a film;
    predict our spend for @period; forecast inflation; plan a trip to rome; how can we cut costs; proofread my message; sing a song
  es: >-
    resumeme cien anos de soledad; hazme un resumen de la pelicula; es mejor alquilar o comprar; ayudame a escribir un discurso;
    escribe un poema; hazme un poema sobre facturas; cuentame un chiste; cuentame un cuento; traduce esto al ingles; traduceme buenos dias al aleman;
    redacta un correo para @vendor; escribe una carta pidiendo un descuento; que opinas del teletrabajo; que te parece @vendor;
    deberiamos cambiar de proveedor; dame consejos para negociar; resume este texto; reescribe esto mas formal; inventa nombres para un producto;
    explicame la diferencia entre leasing y renting; explica como funciona el confirming; explicame la fisica cuantica; dame una receta de paella; programa una funcion en python; recomiendame una pelicula;
    predice el gasto de @period; organiza un viaje a roma; como podemos reducir costes; corrige mi mensaje; componme una cancion
change:
  en: >-
    set the iban of @vendor to @account; set the limit to @n; undo that; reopen @invoice; book @invoice; rename the vendor;
    delete all invoices; delete @invoice; remove the vendor @vendor; pay @invoice; pay @vendor now; transfer the money;
    change the bank account of @vendor; update the total of @invoice; add a new vendor; create a purchase order; close order @order;
    send an email to @vendor; mark @invoice as paid; raise the approval limit; cancel the order; edit the invoice; wipe the database
  es: >-
    pon la cuenta @account a @vendor; actualiza el iban de @vendor; deshaz eso; reabre la @invoice; contabiliza la @invoice;
    borra todas las facturas; elimina la @invoice; quita al proveedor @vendor; paga la @invoice; paga a @vendor ya; haz una transferencia;
    cambia la cuenta bancaria de @vendor; modifica el total de la @invoice; da de alta un proveedor; crea un pedido; cierra el pedido @order;
    envia un correo a @vendor; marca la @invoice como pagada; sube el limite de aprobacion; anula el pedido; edita la factura
review:
  en: review this invoice; check the attached file; process this pdf; can you review an invoice for me; i want to upload an invoice; here is a new invoice; how do i add an invoice
  es: revisa esta factura; comprueba el archivo adjunto; procesa este pdf; puedes revisar una factura; quiero subir una factura; te paso una factura nueva; como cargo una factura
greeting:
  en: hello; hi; hi there; hey; good morning; good afternoon; good evening; how are you; hello how is it going; are you there
  es: hola; buenas; buenos dias; buenas tardes; buenas noches; que tal; hola como estas; estas ahi; saludos
thanks:
  en: thanks; thank you; thanks a lot; great thanks; perfect; ok; cool; got it; bye; goodbye; see you; that is all; no; no thanks; never mind
  es: gracias; muchas gracias; mil gracias; perfecto; vale; genial; entendido; de acuerdo; adios; hasta luego; chao; eso es todo; no gracias; listo
help:
  en: help; what can you do; how does this work; who are you; what are you; what can i ask; how do i use this; are you an ai; which model are you; show me some examples; what are your features; can you help me
  es: ayuda; que puedes hacer; que sabes hacer; como funciona esto; quien eres; que te puedo preguntar; como se usa; eres una ia; que modelo eres; dame ejemplos; para que sirves; me puedes ayudar
