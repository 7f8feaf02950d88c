# What each voice says at install. Short texts vary the most, so half are very short. The sounds are
# varied, and some are questions or have no full stop. Speeds are given out in turn.
en:
  fit:
    - Yes please.
    - Stop that!
    - All done
    - Who's there?
    - No more.
    - Six fifty.
    - Moving on now.
    - Thanks, it's fixed.
    - We were away all year.
    - Could you check the back gate?
    - She sells fresh fish and cheese.
    - Battery low, plug in the charger
    - A heavy storm is moving north along the valley tonight.
    - First, chop the onions; then fry them gently, and add a pinch of salt.
    - My neighbour would often wander down to the harbour to watch the big ships come in from the open sea.
    - Nobody knew why the old clock in the village square had stopped just before midnight on the coldest day of the year.
  check:
    - The morning train was late, so we walked along the river.
    - Good evening to you.
es:
  fit:
    - Sí, claro.
    - ¡Para ya!
    - Todo listo
    - ¿Quién es?
    - Nada más.
    - Seis euros.
    - Vamos a ver.
    - Gracias, ya funciona.
    - Llovió durante una hora.
    - ¿Puedes cerrar la puerta del jardín?
    - Susana hace seis quesos frescos.
    - Batería baja, conecta el cargador
    - Una fuerte tormenta avanza hacia el norte por el valle.
    - Primero, pica la cebolla; luego fríela despacio, y echa un poco de sal.
    - Mi vecino bajaba a menudo al puerto para mirar los grandes barcos que llegaban del mar abierto.
    - Nadie sabía por qué el viejo reloj de la plaza se había parado justo antes de la noche más fría del año.
  check:
    - El tren llegó tarde, así que paseamos junto al río.
    - Buenas noches a todos.
fr:
  fit:
    - Oui, merci.
    - Arrête ça !
    - Tout est prêt
    - Qui est là ?
    - Non, jamais.
    - Six heures.
    - Nous y allons.
    - Parfait, c'est réparé.
    - Il a plu longuement hier.
    - Peux-tu fermer la porte du jardin ?
    - Sophie cherche ses chaussettes sèches.
    - Batterie faible, branchez le chargeur
    - Un violent orage remonte la vallée vers le nord ce soir.
    - D'abord, coupez les oignons ; faites-les dorer, puis ajoutez une pincée de sel.
    - Mon voisin descendait souvent au port pour regarder les grands navires qui arrivaient de la haute mer.
    - Personne ne savait pourquoi la vieille horloge du village s'était arrêtée juste avant la nuit la plus froide de l'année.
  check:
    - Le train était en retard, alors nous avons longé la rivière.
    - Bonne soirée à vous tous.
hi:
  fit:
    - जी हाँ।
    - रुक जाओ!
    - सब तैयार
    - कौन है?
    - और नहीं।
    - छह बजे।
    - अब आगे चलें।
    - धन्यवाद, ठीक है।
    - कल रात बहुत बारिश हुई।
    - क्या आप दरवाज़ा बंद करेंगे?
    - सीमा ने सात सेब खरीदे।
    - बैटरी कम है, चार्जर लगाइए
    - आज रात एक तेज़ तूफ़ान उत्तर की ओर बढ़ रहा है।
    - पहले प्याज़ काटिए, फिर धीमी आँच पर भूनिए, और थोड़ा नमक डालिए।
    - मेरे पड़ोसी अक्सर समुद्र से आते बड़े जहाज़ों को देखने बंदरगाह तक जाया करते थे।
    - किसी को नहीं पता था कि गाँव की पुरानी घड़ी साल की सबसे ठंडी रात में क्यों रुक गई थी।
  check:
    - सुबह की गाड़ी देर से आई, इसलिए हम नदी किनारे टहले।
    - आप सबको शुभ रात्रि।
it:
  fit:
    - Sì, certo.
    - Basta così!
    - Tutto pronto
    - Chi è?
    - Niente altro.
    - Sei euro.
    - Andiamo via ora.
    - Grazie, adesso funziona.
    - Ieri è piovuto a lungo.
    - Puoi chiudere il cancello del giardino?
    - Sofia sceglie sette pesche fresche.
    - Batteria scarica, collega il cavo
    - Un forte temporale risale la valle verso nord questa sera.
    - Prima, trita le cipolle; poi falle dorare, e aggiungi un pizzico di sale.
    - Il mio vicino scendeva spesso al porto per guardare le grandi navi che arrivavano dal mare aperto.
    - Nessuno sapeva perché il vecchio orologio della piazza si fosse fermato poco prima della notte più fredda dell'anno.
  check:
    - Il treno era in ritardo, così abbiamo camminato lungo il fiume.
    - Buona serata a tutti voi.
pt:
  fit:
    - Sim, claro.
    - Pare já!
    - Tudo pronto
    - Quem é?
    - Nada mais.
    - Seis horas.
    - Vamos embora agora.
    - Obrigado, já funciona.
    - Ontem choveu a manhã inteira.
    - Você pode fechar o portão do jardim?
    - Sofia assa seis peixes frescos.
    - Bateria fraca, ligue o carregador
    - Uma forte tempestade avança para o norte pelo vale.
    - Primeiro, pique as cebolas; depois frite devagar, e junte uma pitada de sal.
    - Meu vizinho descia muitas vezes ao porto para olhar os grandes navios que chegavam do mar aberto.
    - Ninguém sabia por que o velho relógio da praça tinha parado pouco antes da noite mais fria do ano.
  check:
    - O trem chegou atrasado, então caminhamos ao longo do rio.
    - Boa noite para todos vocês.
ja:
  fit:
    - はい、どうぞ。
    - やめて！
    - 全部できた
    - 誰ですか？
    - もう結構です。
    - 六時半です。
    - 次へ進みます。
    - ありがとう、直りました。
    - 一年中、家を留守にしていた。
    - 裏の門を見てきてくれますか？
    - 寿司と刺身を少しずつ注文した。
    - 電池が少ないので、充電してください
    - 今夜は強い嵐が谷に沿って北へ進みます。
    - まず玉ねぎを刻み、弱火でゆっくり炒めてから、塩を少し加えます。
    - 隣の人はよく港まで歩いて、遠い海から入ってくる大きな船を眺めていました。
    - 村の広場にある古い時計が、一番寒い日の真夜中になぜ止まったのか、誰も知らなかった。
  check:
    - 朝の電車が遅れたので、川に沿って歩きました。
    - 皆さん、こんばんは。
zh:
  fit:
    - 好的，请。
    - 快停下！
    - 都做完了
    - 是谁呀？
    - 不要了。
    - 六点五十。
    - 我们继续吧。
    - 谢谢，修好了。
    - 我们整年都不在家。
    - 你能去看看后门吗？
    - 她在市场上卖新鲜的鱼和虾。
    - 电量不足，请接上充电器
    - 今晚有一场暴风雨沿着山谷向北移动。
    - 先把洋葱切碎，再用小火慢慢炒，最后加一点盐。
    - 我的邻居常常走到港口，去看那些从远方海上开进来的大船。
    - 没有人知道，村里广场上的那座老钟，为什么在一年中最冷的夜里突然停了。
  check:
    - 早上的火车晚点了，所以我们沿着河边走。
    - 祝大家晚上愉快。
