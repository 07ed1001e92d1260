# mark: {value: [patterns]}. Patterns match whole words, in lower case without accents, in this order.
# `~name` stands for one of these terms.
terms:
  gap: ( [a-z]+){0,4}?
  order: (purchase orders?|orders?|pos?|pedidos?|orden(es)?( de compra)?|ocs?)
  account: (bank( accounts?| details| info)?|ibans?|accounts?|cuentas?( bancarias?)?|cci|datos bancarios)
  differs: (chang(e|es|ed)|differ(s|ent)?|mismatch\w*|(not|dont|doesnt|didnt) (match\w*|agree|the same|on file)|cambi(o|ado|ada|aron)|distint[oa]s?|diferentes?|modific\w+|no (coincid\w+|cuadran?|correspond\w+|concuerdan?|es (el|la)|era (el|la)))
  more: (more|over|above|higher|greater|exceed\w*|too high|too many|mas|mayor(es)?|superior(es)?|exced\w+|super(a|an|ar|o)|por encima)
  not: (not|never|dont|doesnt|didnt|arent|isnt|wasnt|werent|havent|no|nunca)
  vendor: (vendors?|suppliers?|compan(y|ies)|proveedor(es)?|empresas?)
reason:
  possible_duplicate:
    - (possible|potential|suspected|likely|probable) (duplicates?|dupes?)|(possibly|might be|may be|could be) (a )?duplicate[sd]?
    - (posibles?|probables?|posiblemente|sospechosas? de) (facturas? )?duplic\w+|duplic\w+ posibles?
  duplicate_invoice|possible_duplicate:
    - duplicate[sd]?|dupes?|duplicad[oa]s?|duplicidad|repetid[oa]s?|(billed|sent|invoiced|charged|entered|submitted)~gap twice|double (bill|invoic|charg)\w+|repeated|(factur|cobr|mand|envi)\w+~gap (dos|@n) veces|doble (factura|cobro)\w*
  wrong_buyer:
    - (wrong|another|different|incorrect|other) (buyer|customer|recipient)|(addressed|made out|billed|issued|meant|intended) (to|for) (someone else|another company|the wrong company)
    - (comprador|cliente|destinatario|receptor) (equivocado|incorrecto|erroneo|distinto)|otro (comprador|cliente|destinatario)|(a nombre de|dirigidas? a|emitidas? a) otra empresa|no (\w+ )?a nuestro nombre|no (son|es) para nosotros|not (addressed|made out|billed) to us
  not_an_invoice:
    - pro ?formas?|quotes|quotations?|cotizaciones|presupuestos
  order_vendor_mismatch:
    - (order|po) (of|from|belongs to|belonging to) (another|a different) (vendor|supplier)|(another|a different|wrong) (vendor|supplier) (order|po)|(order )?(vendor|supplier) mismatch
    - (pedido|orden( de compra)?|oc) (es )?de otro proveedor
  unknown_vendor:
    - (unknown|unregistered|unlisted|unrecogni[sz]ed|new) (vendors?|suppliers?)|(vendors?|suppliers?) (that |who )?(are |is )?(not (in|on) (the|our)( vendor| supplier)? (list|master)|we dont know|not registered)
    - proveedor(es)? (desconocidos?|nuevos?|(que )?no (estan? )?(registrados?|dados? de alta)|sin (registrar|alta|dar de alta))
    - ~vendor~gap ~not~gap (master( data| file)?|(vendor |supplier )?list|on file|set up|know|recogni[sz]e|maestro|padron|lista|catalogo|conocemos|de alta|registrad[oa]s?)
  invalid_tax_id:
    - (invalid|wrong|bad) (tax ids?|vat numbers?|ruc|nif|cif)|(ruc|nif|cif) (invalido|incorrecto|erroneo|no valido)
  bank_account_changed:
    - (new|changed?|different|unknown|another|wrong) (of |in |their |its |the |a )?(bank( accounts?| details)?|ibans?|accounts?)|(bank( accounts?| details)?|ibans?|accounts?) (has |was |have )?(changes?|changed|mismatch|differs?)
    - (cambios?|cambiado|cambiaron) (de |en |del )?(la |su |el )?(cuenta( bancaria)?|iban|banco|datos bancarios)|(cuentas?( bancarias?)?|iban) (nuev[oa]s?|distint[oa]s?|diferentes?|cambiad[oa]s?|desconocid[oa]|modificad[oa])|(nueva|otra) cuenta( bancaria)?
    - (for|because of|over|due to|por) (the |a |la |el )?(bank( account| details)?|iban|cuenta bancaria)
    - ~account~gap ~differs( (our|the|el|la|con|a|de))*( (records?|file|ficha|registrad[oa]))?|~differs( (of|in|de|en|el|la|su|their|the))* ~account
  order_missing:
    - ~not (reference|cite|quote|mention|name|show|carry|include|tienen?|traen?|llevan?|indican?|citan?|mencionan?|cuentan? con|vienen? con)( (a|an|any|valid|un|una|ningun|ninguna|numero de))* ~order( numbers?)?
    - ~order( (that|which|que))? (does not exist|doesnt exist|no existen?|no (se encuentra|aparece))|non ~order|(falta|faltan|carecen? de)~gap ~order
    - (without|no|missing|lacks?|lacking|(dont|doesnt|not) have|unknown) (an? |any |the |their )?(valid |matching )?(purchase orders?|orders?|pos?)( numbers?)?|(orders?|pos?) (is )?(missing|not found)
    - (sin|no (tienen?|traen?|llevan?)|falta( de| el| la)?) (numero de )?(pedido|orden( de compra)?|oc)|(pedido|orden( de compra)?) (inexistente|desconocid[oa]|que no existe)
  order_closed:
    - (against|on|for|with|to|because of|references?|referencing|cites?|names?|have|has|tienen?|con|por|contra|de|sobre) (an? |un |una )?(closed (purchase )?(orders?|pos?)|(pedidos?|orden(es)?( de compra)?|oc) cerrad[oa]s?)(?! (do|hay|tenemos))
    - (order|po) (is|was) (already )?closed(?! (or|yet))|(pedido|orden) (esta|estaba) cerrad[oa]
  currency_mismatch:
    - currency (mismatch(es)?|differs?|problems?|issues?)|(wrong|different|mismatched) currency|(moneda|divisa) (distinta|diferente|incorrecta|equivocada|no coincide)|(for|por) (currency|la moneda)
    - (currency|moneda|divisa)~gap ~differs|otra (moneda|divisa)
  line_not_on_order:
    - (lines?|items?|things|charges|lineas?|articulos?|conceptos?|cosas|productos?|cargos?)~gap ~not~gap (order(ed)?|po|pedid[oa]s?|pedimos|solicit\w+|orden)
    - (lines?|items?) (that )?(are |were |is )?not (on|in) the (purchase )?(order|po)|(unordered|extra) (lines?|items?)|(lines?|items?) (we )?(not|never|didnt) order(ed)?
    - (lineas?|articulos?|conceptos?) (que )?(no (estan?|figuran?|aparecen?) en (el pedido|la orden)|no pedid[oa]s?|fuera del? pedido)
  price_over_order:
    - (charg\w+|cobr\w+) (us )?(too much|de mas|mas caro)|(charg\w+|cobr\w+) (us )?(more than|mas de lo) (we )?(agreed|pactado|acordado)
    - (prices?|priced|precios?)~gap (~more|~differs)(~gap (~order|agreed|pactado|acordado))?
    - overpriced|overcharg\w+|sobreprecios?|sobrecost[eo]s?|(higher|wrong) prices?|(diferencias?|discrepancias?|exceso|problemas?) (de|en el) precios?
    - (prices?|priced|pricing|precios?)( (is|was|are|were|es|era|esta))?( (over|above|higher|exceeds?|too high|mismatch(es)?|differences?|variances?|discrepanc\w+|issues?|problems?|superior(es)?|mayor(es)?|mas altos?|altos?|por encima|distintos?))?( (than|to|al|del|que|a|de))?( (the|el|la|lo))?( (order|ordered|po|agreed|pedido|orden|pactado|acordado))?
  quantity_exceeded:
    - (billed|bill|invoiced|for) more( units)? than (we |was |what was )?(ordered|received)|overbill\w+|mas( unidades| cantidad)? de l[oa]s? (pedid|recibid)[oa]s?
    - (quantity|quantities) (exceeded|mismatch(es)?|issues?|problems?|differences?|discrepanc\w+)|excess quantit\w+|(exceed\w*|for|over|on|because of) (the )?(ordered |received )?quantit\w+
    - cantidad(es)? (excedidas?|superadas?|de mas|superior(es)?)|(exceso de|exceden? la|superan? la|por( la)?|problemas? de|diferencias? de) cantidad(es)?
    - (~more|~differs)( (the|la|las|en|de|in))* (quantit(y|ies)|cantidad(es)?(?! de (factur|comprob|docum)\w+)|units|unidades)(~gap (ordered|received|delivered|pedid[oa]s?|recibid[oa]s?))?
    - (quantit(y|ies)|cantidad(es)?(?! de (factur|comprob|docum)\w+))~gap (~more|~differs)|(bill|invoic|factur|cobr)\w+~gap (more than|mas (de lo|que lo|de las?))~gap (received|delivered|arrived|got|recibi\w+|lleg\w+|entreg\w+)
  arithmetic_mismatch:
    - (totals?|totales|sums?|sumas?|amounts|importes|montos)~gap (~not (add up|match|cuadran?|coincid\w+)|wrong|off|mal|incorrect[oa]?s?)
    - (dont|doesnt|not|didnt) add up|(arithmetic|maths?|calculation)( (errors?|mismatch(es)?|mistakes?|problems?))?|(wrong|incorrect) totals?
    - no (cuadran?|suman? bien)|descuadr\w+|error(es)? (aritmeticos?|de calculo|de suma)|mal (sumadas?|calculadas?)
  credit_note_unmatched:
    - unmatched credit notes?|credit notes? (unmatched|(without|with no) (an? )?(matching )?invoice)|(notas? de credito|abonos?) sin factura
  over_approval_limit:
    - (over|above|exceed\w*|beyond) (the |our )?(approval )?(limit|threshold)|approval limit
    - (superan?|superar|exceden?|exceder|pasan?|sobre|por encima) (el|del) (limite|tope)( de aprobacion)?|limite de aprobacion
  unverified_field:
    - unverified( (fields?|values?))?|((campos?|datos?|valores) )?(sin verificar|no verificad[oa]s?)
due:
  overdue:
    - overdue|past due|late (invoices|bills|payments)|vencid[oa]s?|atrasad[oa]s?|vencieron|en mora
  owed:
    - (up|scheduled) for payment|payment (schedule|calendar|run)|(calendario|cronograma|programacion|prevision) de pagos?|pagos (de|del|programados)|(what|which)~gap (we|i) (pay|be paying)(?= (this|next|today|tomorrow|by|before))
    - owed?|owing|outstanding|unpaid|payables?|(have|need|left|got) to pay|needs? (paying|to be paid)|payments (for|this|next|coming|do we have)|(must|should) (we|i) pay|to be paid|(pending|awaiting|upcoming) payments?
    - debemos|debo|se (le )?debe|deudas?|adeud\w+|(por|sin|que|toca|a) pagar|pendientes? de (pago|pagar)|pagos (pendientes|proximos|tenemos|hay|para|tocan?)|(hay|tenemos|tengo) que pagar|proximos pagos|impagad[oa]s?
  due:
    - due(?! to)|matur(e|es|ing)|expir(e|es|ing)|vencen?|venceran?|(por )?vencer|vencimientos?|venzan?|vencio
# Dropped: they say what every answer does anyway.
aside:
  already_so:
    - (net of|less|minus|after|including|subtracting|deducting|restando|descontando|menos|incluyendo|neto de)( (the|any|las|los))? (credit (notes|memos)|credits|notas de credito|abonos)
    - (three|@n) way match(ing)?
kind:
  credit_note:
    - credit (notes?|memos?)|credits|refunds?|notas? (de )?(credito|abono)|abonos?|(facturas? )?rectificativas?
status:
  FLAG_FOR_AUDIT|REJECT:
    - (not|didnt) (pass|make it|go through|get through|clear)|failed|failing|unapproved|no (pasaron|paso|superaron|han pasado)|fallaron|fallidas|sin aprobar
  FLAG_FOR_AUDIT:
    - waiting (on|for) (me|us|someone|a human|a person|a decision)|(need|needs|should) (to |i |we |a human to |someone to )*(look at|check|review)( today)?|questionable|in limbo|parked|queried|disputed|(got|get|been|were) (stopped|caught|kicked back)
    - (se )?(marcan|observan|retienen)|(parad|frenad|atascad|trabad|detenid|cuestionad)[oa]s?|en espera|(debo|deberia|toca) (revisar|mirar)|para mirar|con (alguna )?(incidencia|alerta|discrepancia)s?
    - flag for audit|flagged( for (audit|review))?|flags?|on hold|held( up| back)?|stuck|blocked|suspicious|problematic|exceptions?|unresolved
    - (pending|awaiting|waiting (for|on)|needs?|needing|requires?|requiring|under|in|for|to) (a |my |our |manual |human )*(review(ing)?|approv(al|ing)|checking|attention|audit|sign off|decision)( today)?|to be (reviewed|checked)|pending(?! (delivery|receipt|invoicing|billing))|(with|have|has|had) (a |any )?(problems?|issues?|errors?|discrepanc\w+)
    - (marcad[oa]s?|marcaron|marco|marcaste|senalad[oa]s?)( para (auditoria|revision|revisar|auditar))?|observad[oa]s?|observaron|retenid[oa]s?|bloquead[oa]s?|sospechos[oa]s?|dudos[oa]s?
    - (pendientes? de|por|para|en|necesitan?|requieren?|esperan(do)?|falta|faltan|(tengo|hay|tenemos) que) (revision|revisar|auditoria|auditar|aprobar|aprobacion|atencion|validar)( hoy)?|pendientes?(?! de (factur|recib|entreg|recep)\w+)|(con|tienen?) (problemas?|errores|observaciones)|alertas?|incidencias?
  REJECT:
    - rejected|(status|verdict|estado|veredicto) (?P<it>reject)|thrown out|kicked out|rejections?|rejects|refused|declined|denied|turned down|bounced|(did|do) (we|you) reject
    - rechazad[oa]s?|rechazaron|rechaz(o|os|amos|aste)|denegad[oa]s?|(se )?rechazan|(rebot|descart|tumb|desestim)(adas?|aron)|devueltas
  APPROVE:
    - (without|with no|had no|have no) (any )?(problems?|issues?)|sin (ningun )?(problemas?|observaciones|pegas)|(han pasado|pasaron) (bien|los controles|la revision)
    - (status|verdict|estado|veredicto) (?P<it>approve)|(good|ok|okay|ready|safe|fine) (to|for) (pay|payment|go)|(are|were|estan|salieron) (ok|okay|fine|good|clean|bien|correctas|en orden)|listas para (pagar|pago)|(con )?visto bueno|signed off|okayed
    - approved|accepted|cleared|passed|went through|(did|do) (we|you) approve
    - aprobad[oa]s?|aprobaron|aprob(o|amos|aste)|aceptad[oa]s?|aceptaron|se aprueban?|validadas?|autorizadas|conformes|(con|tienen?) conformidad|(aprobad|validad|aceptad)[oa]
by:
  vendor:
    - (by|per|each|every|across|por|cada|segun|x) (vendors?|suppliers?|company|proveedor(es)?|empresa)|(vendor|supplier) (breakdown|ranking|totals)|(rank\w*|compare|compara\w*) (of |de |the |our |los |a |all )*(vendors|suppliers|proveedores)
    - (cada uno de|entre|among|between|each of) (los |the |our |nuestros )?(vendors|suppliers|proveedores)|(vendors|suppliers|proveedores) (by|por|segun) (spend|total|amount|volume|gasto|importe|monto|volumen|facturacion)
    - where (is|does|did) (our|the) money go(ing)?|(en que|a donde|adonde|donde) (se )?(nos )?(va|fue) (el dinero|la plata)
  month:
    - (by|per|each|every|por|cada|al|x) (month|mes|meses)|monthly|month (by|over|on) month|mes a mes|mensual(es|mente)?|(which|what|que|cual) (month|mes)|over time
  status:
    - (by|per|each|por|cada|segun|x) (su )?(status|state|verdict|outcome|estados?|estatus|veredicto|resultado)|(breakdown|split|distribution|desglose|distribucion) (of|de) (the |los )?(status\w*|verdicts|outcomes|estados|veredictos)|(status|verdict) (breakdown|counts|split)
  reason:
    - (by|per|each|por|cada) (reason|cause|motivo|causa|razon)|(common|frequent|main|top|usual) (@status )?(reasons?|causes?|problems?)|(motivos?|causas?|razon(es)?) (de @status )?(mas )?(comun(es)?|frecuentes?|habitual(es)?)|principal(es)? (motivos?|causas?)
    - (por )?(que|cuales son los) motivos|(what|which) (are the )?reasons|why (do|are) (most )?invoices (usually |mostly )?(get(ting)?|being)
sort:
  newest:
    - latest|newest|most recent(ly)?|recent(ly)?|last|ultim[oa]s?|(mas )?recientes?|mas nuev[oa]s?
  oldest:
    - oldest|earliest|first|mas (antigu|viej)[oa]s?|primer[oa]?s?
  smallest:
    - smallest|lowest|cheapest|least( expensive)?|bottom|mas (pequen|baj|barat|chic)[oa]s?|menor(es)?|minim[oa]
  largest:
    - largest|biggest|highest|priciest|most expensive|costliest|dearest|heftiest|(the )?most( \w+){1,4} on (one|a single)|top|main|max(imum)?|(by|por) (amount|total|importe|monto)
    - mas (grandes?|(alt|car|elevad|costos|cuantios|gord|abultad)[oa]s?|fuertes?|importantes?)|(de )?mas (importe|monto|valor)|mayor(es)?|maxim[oa]|principal(es)?
# Cues leave the words in place.
cue:
  count: ["how many|number of|count|[ck]uant[oa]s|(numero|cantidad) de (facturas|documentos|comprobantes)"]
  most_documents: ["(most|more|fewest|least|mas|menos) (@status )?(invoices|bills|documents|facturas|comprobantes|documentos|@status|@reason)|@status (the )?most"]
  why: ["why|how come|reasons?|wrong|por ?que|xq|pq|motivos?|razon|causa|que (le )?pas[ao]"]
  lines: ["lines?|items?|products?|units|buy|bought|contains?|includes?|details?|on it|lineas?|articulos?|productos?|conceptos?|unidades|compr\\w+|incluye|contiene|detalles?"]
  tax: ["tax(es)?|vat|net|iva|igv|impuestos?|neto|base"]
  average: ["average|mean|avg|promedio|medi[oa]"]
  everything: ["all|every|full|complete|whole|tod[oa]s?|complet[oa]"]
  paid: ["paid|pagad[oa]s?|pagamos"]
  least: ["least|lowest|fewest|menos"]
  money: ["how much|spen[dt]\\w*|totals?|sum|add up|come to|worth|amount|value|outlay|damage|expenses?|costs?|charged|cuanto|gast\\w+|suman?|importe|monto|ascienden?|facturado|facturacion|cobr(o|ado)"]
  setting: ["tolerances?|tolerancias?|(our|my)( own| company)* (tax id|vat number|cif|nif|ruc)|(nuestro|mi) (cif|nif|ruc|rfc)"]
  whose: ["^((and|y) )?((who is|whats?|what is) (the|its) (vendor|supplier)|(quien|cual) es (el|su) proveedor|((from|de) )?(which|what|que|cuales) (vendors?|suppliers?|proveedor(es)?)( (are they|is it|son|es)( from)?)?)$"]
  bank: ["bank|iban|accounts?|cci|banco|bancari\\w+|cuentas?"]
  history: ["history|record|about|summary|profile|doing|historial|historico|resumen|ficha|hablame|ido"]
  unbilled: ["unbilled|uninvoiced|(not|havent|hasnt|arent|without)( \\w+){0,3} (billed|invoiced|invoice)|(left|yet|remains?|remaining|still) to (be )?(bill|invoice)\\w*|pending (invoicing|billing)|grni|(sin|por|de|falta) facturar|falta\\w*( \\w+){0,2} factur(en|e|ar)|no( \\w+){0,3} facturad[oa]s?"]
  unreceived: ["undelivered|(deliveries|goods|shipments)( \\w+){0,3} (waiting|pending|missing|expecting)|entregas pendientes|(not|havent|hasnt)( \\w+){0,2} (received|delivered|arrived)|(waiting|left|yet|still) to (be )?(receive|arrive|deliver)\\w*|pending (delivery|receipt)|(sin|por|de|falta) (recibir|entrega|entregar|llegar|recepcion)|no( \\w+){0,2} (recibid|llegad|entregad)[oa]s?"]
  open: ["open|abiert[oa]s?"]
  closed: ["closed|cerrad[oa]s?"]
  order: ["orders?|pos?|pedidos?|orden(es)?|ocs?"]
  vendors: ["vendors|suppliers|companies|who|proveedores|empresas|quien(es)?"]
  pronoun: ["it|its|that|this|su|sus|es[aeo]|esta|(quien|cuando|se|nos|que|cuanto) l[aeo]"]
  noun: ["invoices?|bills?|documents?|facturas?|comprobantes?|documentos?"]
  refers_back: ["those|them|these|they|their|its|it|that (one|vendor|supplier|invoice|order)|same|es[aeo]s?|ell[oa]s?|sus?|mism[oa]|suman|muestramelas|ordenalas|ordenamelas|(de|entre) estas|les? (hemos )?\\w+$|(the|el|la) ~order(?! @order)"]
  continues: ["^((ok|okay|vale|bien|thanks|gracias) )?(and|y|e|what about|how about|que tal|que hay de|now|ahora|only|just|solo|but|pero)|^((the|el|la|in|en) )?(total|sum|suma|average|promedio|media)$"]
  overall: ["overall|altogether|in general|en general|global|all (the )?(vendors|suppliers|invoices)|tod[oa]s l[oa]s"]
  asks: ["what|which|who|whose|when|where|why|how|^(do|does|did|is|are|can|tell|show|list|give|remind)|^(y )?(a |de |en |con |por )?que|cual(es)?|quien(es)?|cuando|donde|como|cuant[oa]s?|^(dime|dame|muestra\\w*|tengo|hay|sabes|recuerd\\w+)"]
