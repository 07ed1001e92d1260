# Words in lower case without accents. They tell a message's language, and are what misspellings are corrected to.
# `plain` words narrow nothing down, so a question on the books may hold them freely. `books` words are its subject.
# Any other word in such a question is taken for a name, or reported as not understood.
en:
  plain: >-
    a able about above according across actually after again against ago all almost along already also altogether always
    am among an and another any anybody anyone anything anyway appear apply are arent around arrive arrived as ask asked
    at available away back based basically be because been before behind being below between both bring brief briefly but
    by call called came can cannot cant care check checked cheers come comes coming complete could couldnt curious current
    currently did didnt display do does doesnt doing done dont down during each either else end ended entire even ever
    every everybody everyone everything exact exactly exist far fetch few figure figures file filed filter find for found
    from full gave get gets getting give given gives go goes going gone good got gotten great had hand happen happened has
    hasnt have havent having he hello help her here hey hi him his hmm hold how however i id if ill im in include included
    including indeed info information inside instead into is isnt issue issued issues it its ive just kind kindly know
    know last let lets like list listed listing little loaded logged look looking lot made make many maybe me mean meant
    might mind moment more morning most much must my name named need needed needs new next no none nor not nothing now of
    off oh ok okay on once one ones only onto or other others our ours out over overall own per place placed please pls plz
    present pretty print processed provide pull put quick quickly quite rather really record recorded records regarding
    registered related remind report return right run said same say see seen send sending sends sent shall she should
    show showing shown shows since sit sitting so some someone something sorry sort specifically stand stands still stored
    such sure system take tell than thank thanks that the their them then there these they thing things think this those
    though through thx til till time to together told too totalling toward try u um under until up uploaded upon us use
    used very view vs versus want wanted was wasnt way we well went were werent weve what whatever when where whether which
    while who whole whom whose why will wish with within without wonder wondering work worth would yeah yes yet you your
    compare compared dated belong belongs afternoon evening team boss ap rundown breakdown wat wht hw gimme lemme wanna gotta
    love sense idea picture appreciate possible enumerate grab dig retrieve gather locate identify count tally calculate
    compute figure rank ranked plot chart graph table export download split grouped group sorted view reference references
    human someone manual automatic automatically checks rules queue inbox books ledger paperwork stuff batch lately times
    approximately roughly combined cumulative grand entered submitted imported raised coming landed checking wondered
    interested helpful nice awesome cool sir mate guys folks hurry urgent urgently asap real simply english spanish ended
    caught marked mark considered status state end result results outcome decision decided long big large high went gone
    monday tuesday wednesday thursday friday saturday sunday soon
    w past north south damage outlay deliveries excluding except exclude counting apart anymore currently presently recall seem seems got happening going bit
    match matches matching matched aggregate accumulated balance dealings require requires required preparing prepare
    supply denominated valued stated issuing individual single respective relevant corresponding associated linked
    attached concerning entirely fully existing obtain advise confirm confirmed verify explain describe share forward
    reports reporting data database detail detailed period range throughout thus sat lying waiting left remain remaining
    remains whats wheres hows theres thats youve itll yep nope plse tks ty honestly literally probably perhaps apologies
    bother trouble dear regards colleague finance accounting sec minute chance happy glad hoping trying needing supposed
    gonna kinda sorta lots turned showed popped mailed emailed hit reached racked ran shelled forked blown dropped
    validation validate validated process processing app tool cotejo ways cases guy people firm firms business
    businesses side front upto incl approx qty amt inv invs ttl tot b/c bc cuz rn atm level volume activity position
    situation snapshot recap glance peek read readout extract output
  books: >-
    invoice invoices bill bills billed billing invoiced document documents vendor vendors supplier suppliers order orders
    ordered purchase purchases purchased purchasing bought buy approved accepted rejected refused declined denied flagged
    flag flags held pending review reviewed audit attention spend spent spending expenses expenditure cost costs total
    totals amount amounts sum value money average mean count number numbers largest biggest highest smallest lowest
    cheapest expensive latest newest recent recently oldest earliest first second third top due overdue owe owed owing
    payable outstanding paid unpaid pay payment payments credit note notes memo memos duplicate duplicates duplicated
    possible price prices overpriced quantity quantities received receive receipt receipts delivered unbilled missing
    unknown closed open bank account accounts changed currency currencies euro euros dollar dollars tax vat net gross
    status verdict verdicts reason reasons month months monthly week weeks year years quarter day days date dates today
    yesterday tomorrow january february march april june july august september october november december history details
    summary overview lines line items item units limit buyer wrong mismatch exceeded exceed exceeds greater larger bigger
    higher less smaller lower least charged charge company companies problem problems remember forget approve reject search uninvoiced undelivered
es:
  plain: >-
    a acerca actual actualmente ademas ahi ahora al algo algun alguna algunas alguno algunos alla ambas ambos ante antes
    aparece aparecen aqui asi aun aunque averigua ayuda ayudame bien buenas bueno buenos busca buscame buscar cada cargadas
    casi cierto como compara comparar completa completo con concreto conocer consta constan consulta consultar contra
    corresponde corresponden cosa cual cuales cualquier cuando cuanta cuantas cuanto cuantos cuenta cuentame da dame dan dar
    darme das de debe decir decirme del dentro desde despues detalla di dices dime dio disculpa donde durante e el ella
    ellas ello ellos emitida emitidas emitido emitio en encuentra ensena ensename entonces entrado entraron entre enviada
    enviadas enviado enviaron envio era eran eres es esa esas ese eso esos esta estaba estaban estado estamos estan estar
    estas este esto estos estoy exactamente existe existen favor figuran filtra fue fueron general gracias gustaria ha haber
    habia habido hace hacer hacemos han has hasta hay haz hazme he hecho hemos hizo hola hubo igual incluye incluyendo indica
    indicame informacion ir la las le les lista listado listame listar llegado llegaron llego lleva llevamos llevan lo los
    luego mandado mandaron mando mas me mi mia mira mis misma mismo momento mostrar mostrarme mucho muestra muestrame
    muestramelas muestras muy nada necesitamos necesito ni ningun ninguna no nombre nos nosotros nuestra nuestras nuestro
    nuestros o oiga ojo otra otras otro otros oye para pasa pasado pasame paso pero pf podria podrias pon ponme por porfa
    porfavor porque procesadas puede pueden puedes puedo pues q que queda quedado quedan quedaron quedo queria quien quienes
    quiero quisiera rapido realmente registrada registradas registrado registrados relacion resulta saber sabes saca sacame
    salieron salio se sea segun ser si sido sigue siguen sin sistema sobre sola solamente solo somos son su subidas sus tal
    tambien tan tanto te tenemos tener tengo tenido tiene tienen tienes toda todas todavia todo todos trae traeme tu tuvimos
    tuvo u un una unas unicamente uno unos usted va vale vamos van veamos ver verlas vez vino x xfa y ya yo tardes noches
    pertenece guardadas todito favorcito k ke porfis plis amable indicar indicarme podrian mandame enviame
    enumera enumerame detallame desglosa desglosame desglose reparto ordena ordenadas agrupa agrupadas grafico grafica tabla
    exporta descargar calcula calculame sumame obran revisadas ingresadas ingresaron cargado subido presentado presento
    emitieron lleguen veces aproximadamente acumulado acumulada global conjunto resultado resultados decision bandeja cola
    urgente rapidito jefe jefa amigo estimado chicos oigan disculpe perdon ojala interesa gustaria necesitaria ocupo checa
    checar revisa chequea mirar echar vistazo idea automatica automaticamente manual controles reglas espanol ingles
    manda mandan envia envian cobra cobran facturan facturen nombres pasta excepto salvo excluyendo contar quitando siempre van suben asciende ascienden dejado invertido tuvieron hubieron haya
    lunes martes miercoles jueves viernes sabado domingo anteayer quincena
    sean esten fuera siendo estuvo dicho dices recuerdo dan hecha hechas tipo manera forma cuantia
    cuyo cuya cuyos cuyas emision emitidos indiqueme indicarnos digame deme muestreme enseneme sirvase remitirme remitir
    facilitar facilitarme proporcionar proporcioname brindar brindame apoyar apoyame apoyas ayudas pasas sacas regalas
    confirmar confirmame verificar verifica cuentan encuentran hallan figura constar habiamos habian habra hayan hayamos
    tengan tenga tenian tenia traen lleven vienen viene vinieron estimada estimados cordial saludos atentamente
    agradeceria agradezco requiero requerimos precisamos preciso deseo desearia quiere queremos reporte informe
    consolidado acumulados correspondiente correspondientes respecto referente referentes relativas asociadas vinculadas
    detectado detectadas identificado identificar encontrado encontrar localiza obtener visualizar generar genera
    validacion proceso procesado procesados periodo rango vigente vigentes presente totalidad integro ahorita orita
    nomas pe porfi porfas xfavor oe ps tons osea eh mmm venga anda hombre tio wey mano profe lic licenciado chequear
    checame checale chequeame fijate fijarte mirame echame dejame avisame recuerdame jala jalame pasar tirar tira lana
    feria guita cash varo luca lucas cosas tema asunto caso casos parte lado vaina onda tampoco apenas justo junto
    juntas juntos siquiera incluso bastante demasiado poco poca pocas muchas muchos varias varios cargados subidos
    recibidos ingresados enviados presentadas presentados mandadas giradas girado expedidas timbradas llegan llega fra fras fact
    facts cfdi cfdis boleta boletas recibo recibos doc prov provs tb tmb d pa pal dl
  books: >-
    factura facturas facturado facturada facturaron facturo facturacion facturar comprobante comprobantes documento
    documentos proveedor proveedores pedido pedidos pedimos pidio orden ordenes compra compras comprado compramos aprobada
    aprobadas aprobado aprobados aprobaron aceptadas rechazada rechazadas rechazado rechazados rechazaron rechazo rechazos
    marcada marcadas marcado marcados marcaron observada observadas retenidas pendiente pendientes revision revisar auditoria
    alerta alertas incidencia incidencias gasto gastos gastado gastamos gaste coste costo total totales importe importes monto
    montos suma suman valor dinero plata promedio media medio numero cantidad cantidades mayor mayores menor menores menos
    grande grandes pequena pequenas alta altas alto baja bajas cara caras barata baratas ultima ultimas ultimo ultimos reciente
    recientes antigua antiguas primera primeras primer segunda tercera vence vencen vencer vencida vencidas vencido vencimiento
    vencimientos debemos deuda pagar pagado pagadas pagamos pago pagos nota notas credito abono abonos rectificativa
    rectificativas duplicada duplicadas duplicado duplicados posible posibles precio precios sobreprecio recibido recibida
    recibidas recibimos recibio recibir entregado desconocido desconocidos cerrado cerrados cerrada abierto abiertos abiertas
    banco bancaria bancarias cuentas cambio moneda monedas divisa euros dolares soles impuesto impuestos iva igv neto base
    imponible estados veredicto motivo motivos razon mes meses mensual semana semanas ano anos trimestre dia dias fecha
    fechas hoy ayer manana enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre
    historial historico datos detalle detalles resumen lineas linea articulos unidades limite comprador superan supera
    superiores inferiores encima debajo cobrado cobro empresa empresas problema problemas recuerda olvida aprueba rechaza
    proxima proximo proximos olvidalo abona abonar
# Words that narrow a question down. If no phrase has accounted for one, the answer says so.
loaded: >-
  not no never without except excluding fewest didnt dont doesnt arent isnt wasnt werent hasnt havent most least closed wrong
  missing unknown changed mismatch exceeded limit possible big large high long greater larger bigger higher smaller lower
  sin excepto salvo excluyendo nunca mas menos cerrado cerrados cerrada desconocido desconocidos cambio limite grande
  grandes pequena pequenas altas bajas caras baratas superan supera encima debajo
# Used in both languages.
shared: "cif nif ruc rfc iban cci po pos oc ocs eur usd pen gbp mxn k mil st nd rd th n nro num top ranking docs € $ £ % # s/ us$ < > <= >="
numbers:
  2: two dos
  3: three tres
  4: four cuatro
  5: five cinco
  6: six seis
  7: seven siete
  8: eight ocho
  9: nine nueve
  10: ten diez
  12: twelve doce
  15: fifteen quince
  20: twenty veinte
  30: thirty treinta
  40: forty cuarenta
  50: fifty cincuenta
  60: sixty sesenta
  90: ninety noventa
  100: cien
  500: quinientos
