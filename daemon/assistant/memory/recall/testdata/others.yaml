# Distractor memories, invented by a model and model-labelled as answering none of the cases.
# Fill each {slot} of a pattern with a random value from slots.
plain:
  - "The dentist recommended a softer toothbrush"
  - "The dentist's receptionist is learning to play the trumpet"
  - "The owner had a wisdom tooth taken out in 2019"
  - "The dental hygienist is booked up months ahead"
  - "Parking at the hospital is cheapest in the north car park"
  - "The owner once got a parking ticket outside the town hall"
  - "The resident's parking permit is displayed on the passenger side"
  - "The owner's sister teaches chemistry at a secondary school"
  - "The owner's sister hates surprise birthday parties"
  - "The owner's sister drives an old yellow hatchback"
  - "The owner's brother is always late for family dinners"
  - "The owner's brother broke his wrist skateboarding as a teenager"
  - "The owner's mother grows tomatoes on her balcony"
  - "The owner's mother does the crossword in pen"
  - "The owner's father worked on the railways for thirty years"
  - "The owner's father refuses to use a satnav"
  - "The owner's partner sleeps with the window open"
  - "The owner's partner is rereading a long fantasy series"
  - "The owner met their partner in the queue at a film festival"
  - "The owner's daughter lost her first tooth on a picnic"
  - "The owner's daughter wants her bedroom door left ajar at night"
  - "The owner's son named his toy rabbit Captain"
  - "The owner's son is learning his seven times table"
  - "The owner's niece had chickenpox last spring"
  - "The owner's nephew is trying to grow a beard"
  - "The owner's aunt used to run a guest house"
  - "The owner's uncle tells the same fishing story every year"
  - "The owner's grandmother was born on a farm"
  - "The owner's grandfather's medals are framed in the hallway"
  - "The owner's cousin moved house three times in one year"
  - "The owner's mother-in-law is a retired magistrate"
  - "The owner's brother-in-law is building a pizza oven"
  - "The owner and their best friend met at university"
  - "The owner's flight to Dublin was once cancelled because of fog"
  - "The owner downloads podcasts the night before a flight"
  - "The airport bus leaves from the stop opposite the cinema"
  - "The owner's airline miles were spent on a trip to Athens"
  - "The owner dislikes the photo in their passport"
  - "The owner always packs a travel kettle"
  - "The hotel in Prague had an excellent breakfast"
  - "The owner left a scarf on the sleeper train to Scotland"
  - "The train to the coast has no buffet car"
  - "The owner's railcard is stored in the phone's wallet"
  - "The car has a small dent in the rear bumper"
  - "The car's fuel cap is on the left"
  - "The car radio forgets its stations when the battery is disconnected"
  - "The car wash by the supermarket scratched the wing mirror"
  - "The child seat is fitted behind the driver"
  - "The ice scraper lives in the glovebox"
  - "The landlord owns two other flats in the street"
  - "The landlord repainted the front door last summer"
  - "The rental deposit is held in a protection scheme"
  - "The house was built in the 1930s"
  - "The back door sticks in wet weather"
  - "The key to the shed has a purple tag"
  - "The spare light bulbs are in the sideboard"
  - "The kitchen tap was replaced two winters ago"
  - "The tap water is very hard and furs up the kettle"
  - "The water bill is paid quarterly"
  - "The bathroom fan runs for ten minutes after the light goes off"
  - "The third stair creaks"
  - "The hall radiator needs bleeding every autumn"
  - "The boiler was installed by the previous tenants' plumber"
  - "The oven door glass comes out for cleaning"
  - "The fridge hums loudly when it is overfilled"
  - "The washing machine's quick cycle takes 28 minutes"
  - "The dishwasher leaves plastic tubs wet"
  - "The living room rug came from a flea market"
  - "The sofa covers can be washed at thirty degrees"
  - "The guest bed folds into a bench"
  - "The garden fence on the left belongs to the neighbour"
  - "The neighbour's cat often sleeps on the shed roof"
  - "The neighbours at the end of the road host a barbecue each August"
  - "The compost bin attracts fruit flies in summer"
  - "The council charges for collecting old furniture"
  - "The recycling centre does not accept paint tins"
  - "The spider plant has produced a dozen babies"
  - "The allotment's best crop last year was courgettes"
  - "The apple tree fruits heavily every second year"
  - "The dog was adopted from a rescue centre"
  - "The dog pulls on the lead near squirrels"
  - "The dog's favourite toy is a rubber pig"
  - "The cat refuses to use the cat flap when it rains"
  - "The cat is microchipped"
  - "The vet says the cat could lose half a kilo"
  - "The owner had their tonsils out at the age of nine"
  - "The owner gets hay fever in early June"
  - "The owner's resting heart rate is about 62"
  - "The owner looks away during blood tests"
  - "The pharmacy sends a text when a prescription is ready"
  - "The doctor's surgery releases appointments at eight each morning"
  - "The physiotherapist used to be a professional dancer"
  - "The owner sleeps best with a flat pillow"
  - "The owner rinses contact lens cases every morning"
  - "The gym's lockers need a coin"
  - "The gym is quietest in the early afternoon"
  - "The owner listens to audiobooks while running"
  - "The owner volunteered at a marathon water station"
  - "The owner's bike has a wicker basket and a loud bell"
  - "The bike shop lends a spare bike during repairs"
  - "The owner's yoga mat is dark grey"
  - "The owner finds tennis on television boring"
  - "The owner's manager cycles to work in all weathers"
  - "The owner's manager has two greyhounds"
  - "The office kitchen runs out of milk by Thursday"
  - "The office printer jams on recycled paper"
  - "The owner's desk at work faces the fire exit"
  - "The team goes for lunch together after each release"
  - "The owner's work pass must be worn visibly"
  - "The owner gave a talk on logistics at a conference in Leeds"
  - "The client in Madrid likes to start meetings with small talk"
  - "The owner's first job was in a garden centre"
  - "The owner blocks out Friday mornings for focused work"
  - "The owner signs work emails with just an initial"
  - "The accountant is moving to a bigger office"
  - "The owner got a small tax refund in 2022"
  - "The owner reviews the household budget on the first of the month"
  - "The bank closed its branch on the high street"
  - "The owner's debit card was swallowed by a cash machine once"
  - "The owner keeps loose change in a jam jar"
  - "The mortgage broker was recommended by a colleague"
  - "The pension provider sends its statement on paper"
  - "The travel insurance excludes winter sports"
  - "The owner tips about ten percent in restaurants"
  - "The owner's laptop has a sticker of a fox on the lid"
  - "The broadband router sits on top of the bookcase"
  - "The wifi is weak in the back bedroom"
  - "The owner keeps the phone on silent overnight"
  - "The owner prefers dark mode in every app"
  - "The television remote usually ends up in the sofa"
  - "The owner takes photos of interesting doors"
  - "The owner's headphones crackle in the left ear"
  - "The owner drinks tea without sugar"
  - "The owner's favourite coffee mug has a chipped handle"
  - "The owner burned the rice at their first dinner party"
  - "The bakery sells out of sourdough by ten"
  - "The owner makes pancakes on the first day of the school holidays"
  - "The cast-iron pan is never washed with soap"
  - "The owner thinks carrot cake is overrated"
  - "The takeaway on the corner changed hands last year"
  - "The market's cheese stall accepts only cash"
  - "The owner sorts the shopping list by supermarket aisle"
  - "The school uniform jumper is navy"
  - "The school's summer fair raises money for the playground"
  - "The children share a bedroom"
  - "The children's swimming certificates are on the fridge"
  - "The babysitter is studying to be a nurse"
  - "The nursery keeps two guinea pigs"
  - "The book club could not agree about the last novel"
  - "The library has a seed swap every spring"
  - "The owner sings in the second row of the choir"
  - "The owner bought the guitar second-hand"
  - "The owner falls asleep during films with subtitles"
  - "The owner guessed the killer early in the last detective novel"
  - "The owner's Italian tutor comes from Bologna"
  - "The pub quiz starts with a picture round"
  - "The museum cafe has a good view of the river"
  - "The owner finishes a jigsaw every winter"
  - "The owner's wedding cake was lemon flavoured"
  - "The owner reuses wrapping paper"
  - "The owner keeps a drawer of blank birthday cards"
  - "The owner's winter coat is missing a button"
  - "The owner resoles shoes rather than replacing them"
  - "The barber keeps a parrot in the shop"
  - "The camping stove was a leaving present from an old job"
  - "The owner once camped through a hailstorm in Wales"
  - "The storage unit mostly holds the grandparents' furniture"
  - "The solicitor took four months over the house paperwork"
  - "The post office queue is longest on Mondays"
  - "The owner helped count votes in a student election"
  - "The smoke from next door's barbecue drifts into the kitchen"
  - "The rechargeable batteries are kept in a biscuit tin"
  - "The owner prefers Celsius and kilometres"
  - "The owner likes reminders the evening before rather than on the day"
  - "The owner wants to see the northern lights one day"
  - "The owner played the recorder badly at primary school"
  - "The owner's umbrella is usually left at the office"
  - "The florist by the station wraps everything in newspaper"
  - "The owner's old bedroom at the parents' house is now a sewing room"
  - "The ferry terminal has a good second-hand bookstall"
  - "The optician has a fish tank in the waiting room"
  - "The cleaner brings her own rubber gloves"
  - "The freezer was last defrosted in the spring"
  - "The loft ladder needs a hooked pole to pull it down"
  - "The roses were planted by a previous tenant"
  - "The owner's suitcase has a striped strap around it"
  - "The owner writes a diary entry most Sundays"
  - "The owner dislikes voice messages"
  - "The doorbell cannot be heard from the garden"
  - "The owner's colleague brings in plums from her tree"
  - "The owner has never broken a bone"
  - "The owner's sunglasses were bought at a motorway services"
  - "The owner irons shirts while watching the news"
  - "The bus into town takes about 25 minutes"
  - "The owner donates old clothes to the hospice shop"
  - "The owner's godmother breeds canaries"
  - "The finance director started out as a warehouse temp"
  - "The owner's student house had no central heating"
  - "The vacuum cleaner frightens the cat"
  - "The owner prefers paper maps for hill walks"
  - "The picnic blanket stays in the car boot"
  - "The owner's favourite season is autumn"
  - "The owner shreds old bank statements once a year"
  - "The hallway mirror was a wedding present"
  - "The owner's sister and brother have not shared a holiday since childhood"
  - "The owner finds the dentist's waiting room music irritating"
  - "The window box gets sun only in the morning"
  - "The owner's signature dish is a mushroom risotto"
  - "The parcel courier usually rings twice"
  - "The owner was on a jury for a fortnight in 2018"
  - "La hermana del usuario trabaja en una biblioteca"
  - "El coche tiene un arañazo en la puerta trasera"
  - "A la niña le encanta dibujar caballos"
  - "El usuario desayuna tostadas con tomate"
  - "El casero vivió muchos años en Valencia"
  - "O carro do usuário é prateado"
  - "A sogra do usuário nasceu no interior"
  - "O filho do usuário tem medo de trovão"
  - "O usuário costuma ir à feira no domingo"
  - "O dentista mudou de consultório no ano passado"
  - "Das Auto steht meistens in der Tiefgarage"
  - "Im Keller riecht es nach Regen etwas muffig"
  - "Die Nutzerin bezieht seit zwei Jahren Ökostrom"
  - "Die Schwester der Nutzerin spielt Handball"
  - "Der Nachbar räumt im Winter den Schnee vom Gehweg"
  - "L'école se trouve à dix minutes à pied"
  - "La voiture a été achetée d'occasion"
  - "L'utilisateur emballe ses cadeaux dans du tissu"
  - "La voisine arrose les plantes pendant les vacances"
  - "Le boulanger ferme tout le mois d'août"
  - "На даче растут две старые яблони"
  - "Бабушка пользователя раньше работала учительницей"
  - "Кот любит спать на подоконнике"
  - "Сын пользователя собирает магниты"
  - "Пользователь пьёт чай с лимоном"
  - "用户的女儿喜欢画画"
  - "小区门口新开了一家水果店"
  - "用户的爸爸年轻时当过司机"
  - "用户周末喜欢去公园散步"
  - "用户的生日蛋糕去年是同事买的"
  - "ユーザーは電車の中で小説を読むのが好きです"
  - "台所のごみ箱はふた付きです"
  - "ユーザーの父は昔、野球部だった"
  - "駅前の銀行はいつも混んでいる"
  - "ユーザーの妹は猫を二匹飼っている"
  - "แม่ของผู้ใช้ชอบปลูกกล้วยไม้"
  - "มอเตอร์ไซค์ของผู้ใช้เป็นสีน้ำเงิน"
  - "คอนโดของผู้ใช้มีสระว่ายน้ำบนดาดฟ้า"
  - "ลูกชายของผู้ใช้ชอบดูการ์ตูนหุ่นยนต์"
  - "ผู้ใช้ดื่มกาแฟเย็นทุกบ่าย"
patterns:
  - "The {shop} on {street} closes at {closing}"
  - "The {shop} on {street} opens at {morning}"
  - "The {shop} near the {landmark} is shut for part of {month}"
  - "The {shop} in {town} gives a discount on {weekday}s"
  - "The owner bought the {item} in {town} in {year}"
  - "The owner returned a faulty {gadget} in {month} {year}"
  - "The owner has a loyalty card for the {shop} on {street}"
  - "Parking near the {landmark} in {town} costs {small} an hour"
  - "Parking on {street} is free after {closing} on {weekday}s"
  - "The car park by the {landmark} is usually full by {morning}"
  - "The owner's {contact} parks on {street} when visiting"
  - "The owner's {contact} goes to a dentist in {town}"
  - "The dentist moved the owner's {month} {year} check-up by a week"
  - "The owner's {contact} had a filling done in {month}"
  - "The owner's {contact} is allergic to {allergen}"
  - "The owner's {contact} gave up {food} in {year}"
  - "The owner's {contact} cannot stand {food}"
  - "The owner's {contact} makes a very good {dish}"
  - "The owner's {contact} has a birthday on {day} {month}"
  - "The owner's {contact} has a wedding anniversary in {month}"
  - "The owner's {contact} lives near the {landmark} in {town}"
  - "The owner's {contact} moved to {city} in {year}"
  - "The owner's {contact} works as {job} in {town}"
  - "The owner's {contact} drives a {colour} {vehicle}"
  - "The owner's {contact} has a {pet} called {petname}"
  - "The owner's {contact} is learning {language} on {weekday}s"
  - "The owner's {contact} took up {hobby} in {year}"
  - "The owner's {contact} plays {sport} on {weekday}s"
  - "The owner's {contact} has {instrument} lessons at {afternoon}"
  - "The owner's {contact} loves {flower} and grows them from seed"
  - "The owner's {contact} is frightened of {fear}"
  - "The owner's {contact} prefers to be contacted {channel}"
  - "The owner's {contact} is recovering from a sore {bodypart}"
  - "The owner's {contact} borrowed the {item} and returned it in {month}"
  - "The owner's {contact} recommended a {genre} series set in {city}"
  - "The owner's {contact} wears size {shoesize} shoes"
  - "The owner's {contact} is saving up for a trip to {city}"
  - "The owner's {contact} ran a charity race in {town} in {year}"
  - "The owner's {contact} has a spare {item} to give away"
  - "The owner's {contact} pays {large} a month in rent"
  - "The owner's {contact} is looking for a flat near the {landmark}"
  - "The owner's {contact} lost a passport in {city}"
  - "The owner's {contact} orders {drink} at the cafe on {street}"
  - "The owner's {relative} visited {city} in {year}"
  - "The owner's {relative} gave the owner the {item} in {year}"
  - "The owner's {relative} once worked a summer at a {shop} in {town}"
  - "The owner's {relative} came to stay for {count} nights in {year}"
  - "The owner's {relative} sent a postcard from {city}"
  - "The owner's {relative} took a photo of the family at the {landmark}"
  - "The owner's {relative} has a {colour} {clothing}"
  - "The owner's {relative} got lost on the way to the {landmark} in {town}"
  - "The owner's {relative} helped tidy the {room} in {month}"
  - "The owner's {relative} knows the manager of the {shop} on {street}"
  - "The owner's {relative} had a cold for most of {month} {year}"
  - "The owner flew to {city} in {month} {year}"
  - "The flight to {city} in {year} was delayed by {count} hours"
  - "The flight back from {city} landed at {closing}"
  - "The owner paid {large} for flights to {city} in {year}"
  - "The airport in {city} is about {minutes} minutes from the centre"
  - "The hotel in {city} served breakfast from {morning}"
  - "The owner left the {clothing} in a hotel in {city}"
  - "The owner would like to spend {count} days in {city}"
  - "It rained throughout the trip to {city} in {month}"
  - "The train to {town} takes {minutes} minutes"
  - "The morning train to {town} leaves from platform {count}"
  - "The bus to the {landmark} stops on {street}"
  - "A taxi from {town} to the {landmark} costs about {medium}"
  - "The cycle path to {town} passes the {landmark}"
  - "Roadworks closed {street} for {count} weeks in {year}"
  - "The car had its {carpart} replaced in {month} {year}"
  - "The garage in {town} quoted {large} for the {carpart}"
  - "The owner drove to {town} and back in a borrowed {vehicle}"
  - "The owner had a flat tyre near {town} in {year}"
  - "The {item} is kept {place}"
  - "The manual for the {gadget} is {place}"
  - "The receipt for the {item} is {place}"
  - "The charger for the {gadget} was last seen {place}"
  - "The {gadget} came with a {count}-month warranty"
  - "The {gadget} stopped working for a while in {month} {year}"
  - "The {gadget} cost {medium} in the {month} sale"
  - "The battery in the {gadget} was changed in {month}"
  - "The {furniture} in the {room} is {width} cm wide"
  - "The {furniture} was painted {colour} in {year}"
  - "The {furniture} in the {room} came from {town}"
  - "The owner wants a new {furniture} for the {room}"
  - "The light in the {room} was fixed in {month} {year}"
  - "The landlord inspected the {room} in {month} {year}"
  - "The landlord sent the {trade} round in {month} {year}"
  - "The {trade} charged {medium} for a visit in {month}"
  - "The {trade} is based in {town} and does not work {weekday}s"
  - "The {trade} was recommended by the owner's {contact}"
  - "The {trade} likes to be booked {channel}"
  - "The neighbour on {street} has a noisy {pet}"
  - "The {plant} in the {room} is watered every {count} days"
  - "The {plant} was repotted in {month} {year}"
  - "The owner planted {flower} along the path in {year}"
  - "The {crop} at the allotment did well in {year}"
  - "The owner sows {crop} in {month}"
  - "The dog enjoys the walk from {street} to the {landmark}"
  - "The dog chewed the {clothing} in {year}"
  - "The cat likes to sleep on the {furniture} in the {room}"
  - "The vet's bill in {month} {year} came to {medium}"
  - "The owner hurt their {bodypart} playing {sport} in {year}"
  - "The doctor looked at the owner's {bodypart} in {month} {year} and found nothing wrong"
  - "The owner had a flu jab at the pharmacy on {street} in {year}"
  - "The gym runs a {class} class on {weekday}s at {afternoon}"
  - "The owner tried {class} once in {town}"
  - "The owner walked {count} miles around {town} in {month}"
  - "The swimming pool in {town} opens at {morning} on {weekday}s"
  - "The owner cooked {dish} for the {contact} in {month}"
  - "The recipe for {dish} came from the owner's {contact}"
  - "The {dish} takes about {minutes} minutes to prepare"
  - "The best place for {food} is the stall on {street}"
  - "The {cuisine} restaurant on {street} is closed on {weekday}s"
  - "The {cuisine} restaurant in {town} needs booking {count} days ahead"
  - "The owner took the {contact} out for {cuisine} food in {month}"
  - "The cafe by the {landmark} charges {small} for {drink}"
  - "The {colleague} works from home on {weekday}s"
  - "The {colleague} is in charge of the {project} project"
  - "The {colleague} joined the company in {month} {year}"
  - "The {colleague} is on leave for {count} days in {month}"
  - "The {colleague} commutes from {town} by train"
  - "The {project} review is on {weekday}s at {afternoon}"
  - "The {project} report was due on {day} {month}"
  - "The owner presented the {project} proposal in {city}"
  - "The client in {city} signed the {project} contract in {year}"
  - "The invoice for the {project} work was paid in {month} {year}"
  - "The manager praised the owner's {project} work in {year}"
  - "The {bill} went up by {small} in {year}"
  - "The {bill} is paid by direct debit on day {day} of the month"
  - "The owner got a refund of {medium} on the {bill} in {year}"
  - "The owner donated {medium} to the {landmark} appeal in {year}"
  - "The school trip to the {landmark} in {year} cost {medium}"
  - "The children's {subject} homework is handed in on {weekday}s"
  - "The owner's daughter did a {subject} project about {city}"
  - "The owner's son got a good {subject} report in {year}"
  - "The book club read a {genre} novel in {month} {year}"
  - "The owner saw a {genre} film with the {contact} in {month}"
  - "The choir sang at the {landmark} in {town} in {year}"
  - "The {hobby} group meets near the {landmark} on {weekday}s"
  - "The owner's {colour} {clothing} needs washing by hand"
  - "{es_quien} va {es_sitio} {es_cuando}"
  - "{es_quien} viajó a {es_ciudad} en {es_year}"
  - "{pt_quem} vai {pt_lugar} {pt_quando}"
  - "{pt_quem} morou em {pt_cidade} até {pt_year}"
  - "{de_wer} geht {de_wann} {de_wohin}"
  - "{de_wer} war {de_year} im Urlaub in {de_stadt}"
  - "{fr_qui} va {fr_lieu} {fr_quand}"
  - "{fr_qui} a déménagé à {fr_ville} en {fr_year}"
  - "{ru_kto} ходит {ru_kuda} {ru_kogda}"
  - "{ru_kto} часто ездит в {ru_gorod}"
  - "{zh_who}{zh_when}去{zh_where}"
  - "{zh_who}{zh_year}年去过{zh_city}"
  - "{ja_who}は{ja_when}{ja_where}に行く"
  - "{ja_who}は{ja_year}年に{ja_city}へ旅行した"
  - "{th_who}ไป{th_where}{th_when}"
  - "{th_who}เคยไปเที่ยว{th_city}"
slots:
  shop: ["bakery", "butcher", "hardware shop", "bookshop", "florist", "greengrocer", "dry cleaner", "shoe shop",
    "toy shop", "pet shop", "bike shop", "delicatessen", "newsagent", "charity shop", "supermarket", "stationer"]
  street: ["Elm Street", "Mill Lane", "Station Road", "Church Walk", "Bridge Street", "Orchard Way", "Canal Road",
    "Market Row", "Hill Crescent", "Willow Avenue", "Quarry Lane", "Castle Street", "Meadow Drive", "Foundry Road",
    "Chapel Lane", "Park Terrace"]
  closing: ["5 pm", "5:15 pm", "5:30 pm", "6 pm", "6:15 pm", "6:30 pm", "7 pm", "7:30 pm", "8 pm", "8:30 pm",
    "9 pm", "10 pm"]
  morning: ["6:30", "6:45", "7:00", "7:15", "7:30", "7:45", "8:00", "8:15", "8:30", "9:00", "9:30", "10:00"]
  afternoon: ["noon", "12:30", "1 pm", "1:30 pm", "2 pm", "2:30 pm", "3 pm", "3:30 pm", "4 pm", "4:30 pm", "5 pm",
    "5:30 pm"]
  weekday: ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", "bank holiday", "weekend",
    "weekday", "market day", "school day", "match day"]
  month: ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
    "November", "December"]
  year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
  day: ["1", "2", "4", "6", "8", "11", "13", "15", "17", "19", "21", "23", "25", "27", "28"]
  count: ["2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "14"]
  minutes: ["15", "20", "25", "30", "35", "40", "45", "50", "55", "65", "75", "90"]
  small: ["1.50", "1.80", "2", "2.20", "2.50", "2.80", "3", "3.20", "3.50", "4", "4.50", "5"]
  medium: ["22", "28", "35", "42", "48", "55", "60", "68", "75", "85", "95", "110", "130"]
  large: ["260", "320", "380", "450", "520", "580", "640", "700", "780", "850", "920", "1100"]
  width: ["45", "55", "60", "70", "80", "90", "100", "110", "120", "135", "150", "180"]
  shoesize: ["35", "36", "37", "38", "39", "40", "41", "42", "43", "44", "45", "46"]
  landmark: ["town hall", "cathedral", "cinema", "stadium", "theatre", "castle", "harbour", "hospital", "college",
    "botanic garden", "leisure centre", "art gallery", "covered market", "war memorial"]
  town: ["York", "Bath", "Leeds", "Derby", "Exeter", "Norwich", "Chester", "Durham", "Lincoln", "Reading", "Oxford",
    "Bristol", "Stirling", "Ludlow", "Whitby", "Hereford", "Truro", "Carlisle"]
  city: ["Lisbon", "Madrid", "Rome", "Berlin", "Prague", "Dublin", "Athens", "Chicago", "Montreal", "Tokyo",
    "Seoul", "Nairobi", "Lima", "Helsinki", "Krakow", "Istanbul", "Singapore", "Copenhagen", "Marrakesh", "Budapest"]
  item: ["picnic hamper", "stepladder", "sewing kit", "hot water bottle", "chess set", "cool box", "torch",
    "extension lead", "cake tin", "yoga block", "sleeping bag", "tool box", "paint roller", "rucksack",
    "watering can", "photo album", "travel cot", "first aid book"]
  gadget: ["toaster", "blender", "tablet", "e-reader", "camera", "electric toothbrush", "baby monitor",
    "bluetooth speaker", "kitchen scale", "hair dryer", "fitness tracker", "label printer", "desk fan", "doorbell"]
  contact: ["old schoolfriend", "former boss", "running partner", "pen friend", "second cousin", "university tutor",
    "work mentor", "old neighbour", "climbing partner", "sister's boyfriend", "brother's ex", "partner's colleague",
    "mother's friend", "father's lodger", "choir friend", "allotment neighbour", "former intern",
    "childhood babysitter", "quiz teammate", "daughter's teacher", "son's coach", "driving instructor"]
  relative: ["sister", "brother", "mother", "father", "aunt", "uncle", "cousin", "niece", "nephew", "grandmother",
    "mother-in-law", "brother-in-law", "partner", "best friend"]
  allergen: ["peanuts", "shellfish", "penicillin", "cats", "pollen", "sesame", "wasp stings", "eggs", "dust",
    "nickel", "kiwi", "horses"]
  food: ["olives", "mushrooms", "blue cheese", "liquorice", "beetroot", "marzipan", "pickles", "chocolate",
    "white bread", "celery", "crisps", "avocados", "fudge", "garlic"]
  dish: ["lentil soup", "lemon tart", "vegetable curry", "banana bread", "ratatouille", "bean stew", "plum crumble",
    "potato salad", "onion pie", "ginger cake", "fried rice", "flatbread"]
  job: ["a nurse", "an architect", "a bus driver", "a teacher", "an electrician", "a chef", "a pharmacist",
    "a translator", "a librarian", "a pilot", "a surveyor", "a midwife"]
  colour: ["red", "blue", "green", "grey", "black", "white", "yellow", "orange", "cream", "navy", "brown", "purple"]
  vehicle: ["hatchback", "estate car", "van", "pickup", "saloon", "convertible", "minibus", "electric car", "jeep",
    "people carrier", "hybrid", "coupe"]
  pet: ["dog", "cat", "rabbit", "parrot", "hamster", "cockerel", "puppy", "kitten", "budgie", "guinea pig",
    "terrier", "goose"]
  petname: ["Biscuit", "Pepper", "Mango", "Socks", "Pickle", "Waffle", "Smudge", "Noodle", "Clover", "Button",
    "Toffee", "Pebble"]
  language: ["Spanish", "French", "German", "Italian", "Japanese", "Welsh", "Polish", "Greek", "Arabic", "Dutch",
    "Korean", "Swedish"]
  hobby: ["pottery", "birdwatching", "knitting", "woodwork", "photography", "chess", "gardening", "baking",
    "calligraphy", "beekeeping", "sketching", "sailing"]
  sport: ["tennis", "football", "badminton", "squash", "netball", "cricket", "hockey", "volleyball", "rugby",
    "basketball", "table tennis", "rounders"]
  instrument: ["piano", "violin", "cello", "guitar", "flute", "drum", "clarinet", "trumpet", "harp", "saxophone",
    "banjo", "singing"]
  flower: ["tulips", "sunflowers", "sweet peas", "marigolds", "poppies", "foxgloves", "lupins", "cornflowers",
    "asters", "pansies", "daisies", "hollyhocks"]
  fear: ["spiders", "flying", "needles", "thunder", "moths", "dogs", "the dark", "deep water", "lifts", "snakes",
    "the dentist", "public speaking"]
  channel: ["by text", "by email", "by phone", "by voice message", "in writing", "before nine", "after six",
    "at weekends", "a week ahead", "at lunchtime", "on the landline", "in person"]
  bodypart: ["knee", "shoulder", "wrist", "elbow", "neck", "hip", "thumb", "back", "toe", "jaw", "rib", "forearm"]
  genre: ["crime", "comedy", "science fiction", "historical", "horror", "romance", "spy", "fantasy", "war",
    "adventure", "mystery", "courtroom"]
  drink: ["a flat white", "green tea", "hot chocolate", "an espresso", "orange juice", "a latte", "mint tea",
    "lemonade", "a cappuccino", "iced coffee", "a smoothie", "chai"]
  clothing: ["raincoat", "jumper", "scarf", "cardigan", "woolly hat", "fleece", "waistcoat", "dressing gown",
    "linen shirt", "denim jacket", "sun hat", "hoodie"]
  room: ["kitchen", "bathroom", "hall", "study", "guest room", "living room", "bedroom", "utility room", "porch",
    "dining room", "children's room", "box room"]
  carpart: ["wipers", "brake pads", "battery", "exhaust", "clutch", "headlight", "windscreen", "timing belt",
    "spark plugs", "air filter", "rear shocks", "wing mirror"]
  place: ["in the hall cupboard", "under the stairs", "in the loft", "in the shed", "on top of the wardrobe",
    "in the desk drawer", "behind the sofa", "under the bed", "in the sideboard", "on the study shelf",
    "in the utility room", "in the car boot", "in the blanket box"]
  furniture: ["bookcase", "desk", "chest of drawers", "side table", "bench", "cabinet", "stool", "shelf unit",
    "armchair", "shoe rack", "dresser", "trunk"]
  trade: ["plumber", "electrician", "roofer", "decorator", "locksmith", "gardener", "carpenter", "tiler",
    "plasterer", "handyman", "glazier", "gas engineer"]
  plant: ["spider plant", "cactus", "orchid", "fern", "peace lily", "aloe", "ivy", "rubber plant", "geranium",
    "basil", "yucca", "begonia"]
  crop: ["potatoes", "runner beans", "leeks", "carrots", "onions", "peas", "radishes", "pumpkins", "tomatoes",
    "lettuces", "parsnips", "broad beans"]
  class: ["pilates", "spinning", "boxing", "circuits", "step", "kettlebell", "stretching", "rowing", "dance",
    "tai chi", "barre", "core strength"]
  cuisine: ["Thai", "Italian", "Greek", "Lebanese", "Mexican", "Korean", "Turkish", "Ethiopian", "Vietnamese",
    "Spanish", "Polish", "Japanese"]
  colleague: ["product designer", "team lead", "office manager", "sales director", "data analyst", "receptionist",
    "HR adviser", "test engineer", "marketing lead", "graduate trainee", "support lead", "legal counsel"]
  project: ["rebrand", "payroll", "onboarding", "website", "audit", "billing", "mobile app", "office move",
    "security", "recruitment", "supplier", "customer survey"]
  bill: ["gas bill", "electricity bill", "water bill", "council tax", "newspaper subscription", "pet insurance",
    "union fee", "breakdown cover", "dental plan", "magazine subscription", "life insurance", "allotment fee"]
  subject: ["maths", "history", "geography", "science", "art", "music", "reading", "French", "drama", "computing",
    "spelling", "design"]
  es_quien: ["La vecina", "El primo del usuario", "La jefa", "El cuñado", "La tía del usuario", "El portero",
    "La profesora de la niña", "El abuelo", "La sobrina", "El compañero de oficina", "La madrina",
    "El hermano del usuario"]
  es_sitio: ["al mercado", "al gimnasio", "al dentista", "a la piscina", "a la farmacia", "al banco",
    "a la peluquería", "al taller", "a la biblioteca", "al parque", "a clase de baile", "al médico"]
  es_cuando: ["los lunes", "los martes", "los miércoles", "los jueves", "los viernes", "los sábados",
    "los domingos", "por la mañana", "por la tarde", "cada quince días", "una vez al mes", "después del trabajo"]
  es_ciudad: ["Sevilla", "Bilbao", "Granada", "Lima", "Bogotá", "Quito", "Málaga", "Toledo", "Oaxaca", "Mendoza",
    "Cádiz", "Salamanca"]
  pt_quem: ["A vizinha", "O primo do usuário", "A chefe", "O cunhado", "A tia do usuário", "O porteiro",
    "A professora do filho", "O avô", "A sobrinha", "O colega de trabalho", "A madrinha", "O sogro"]
  pt_lugar: ["ao mercado", "à academia", "ao dentista", "à praia", "à farmácia", "ao banco", "ao cabeleireiro",
    "à oficina", "à biblioteca", "ao parque", "à aula de dança", "à padaria"]
  pt_quando: ["às segundas", "às terças", "às quartas", "às quintas", "às sextas", "aos sábados", "aos domingos",
    "de manhã", "à tarde", "de carro", "uma vez por mês", "depois do almoço"]
  pt_cidade: ["Lisboa", "Coimbra", "Braga", "Salvador", "Curitiba", "Fortaleza", "Manaus", "Belém", "Faro", "Natal",
    "Luanda", "Évora"]
  de_wer: ["Die Nachbarin", "Der Cousin", "Die Chefin", "Der Schwager", "Die Tante", "Der Hausmeister",
    "Die Kollegin", "Der Opa", "Die Nichte", "Der Vermieter", "Die Patentante", "Der Bruder"]
  de_wann: ["montags", "dienstags", "mittwochs", "donnerstags", "freitags", "samstags", "sonntags", "morgens",
    "abends", "jede zweite Woche", "einmal im Monat", "im Winter"]
  de_wohin: ["zum Markt", "ins Fitnessstudio", "zum Zahnarzt", "ins Schwimmbad", "zur Apotheke", "zur Bank",
    "zum Friseur", "in die Werkstatt", "in die Bücherei", "in den Park", "zum Chor", "in die Sauna"]
  de_stadt: ["Hamburg", "Wien", "Zürich", "Dresden", "Bremen", "Graz", "Leipzig", "Basel", "Lübeck", "Salzburg",
    "Trier", "Rostock"]
  fr_qui: ["La voisine", "Le cousin", "La directrice de l'école", "Le beau-frère", "La tante", "Le gardien",
    "La collègue", "Le grand-père", "La nièce", "Le propriétaire", "La marraine", "Le frère de l'utilisateur"]
  fr_lieu: ["au marché", "à la salle de sport", "chez le dentiste", "à la piscine", "à la pharmacie", "à la banque",
    "chez le coiffeur", "au garage", "à la médiathèque", "au parc", "à la chorale", "au cinéma"]
  fr_quand: ["le lundi", "le mardi", "le mercredi", "le jeudi", "le vendredi", "le samedi", "le dimanche",
    "le matin", "le soir", "en voiture", "chaque mois", "après le travail"]
  fr_ville: ["Lyon", "Nantes", "Lille", "Rennes", "Bordeaux", "Toulouse", "Genève", "Bruxelles", "Dijon", "Nice",
    "Québec", "Grenoble"]
  ru_kto: ["Соседка", "Двоюродный брат", "Начальница", "Тётя пользователя", "Дедушка", "Коллега", "Племянница",
    "Сестра пользователя", "Тренер сына", "Подруга бабушки", "Сосед по даче", "Крёстная"]
  ru_kuda: ["на рынок", "в спортзал", "к стоматологу", "в бассейн", "в аптеку", "в банк", "в парикмахерскую",
    "в поликлинику", "в библиотеку", "в парк", "в баню", "в театр"]
  ru_kogda: ["по понедельникам", "по вторникам", "по средам", "по четвергам", "по пятницам", "по субботам",
    "по воскресеньям", "по утрам", "по вечерам", "раз в месяц", "после работы", "зимой"]
  ru_gorod: ["Казань", "Тулу", "Самару", "Псков", "Сочи", "Пермь", "Томск", "Ярославль", "Тверь", "Иркутск",
    "Калугу", "Омск"]
  zh_who: ["用户的邻居", "用户的表哥", "用户的经理", "用户的姑姑", "用户的爷爷", "用户的同事", "用户的侄女",
    "用户的姐姐", "女儿的老师", "小区的保安", "爸爸的朋友", "用户的房东"]
  zh_when: ["每周一", "每周二", "每周三", "每周四", "每周五", "每周六", "每周日", "每天早上", "每天晚上", "每个月",
    "下班以后", "放假的时候"]
  zh_where: ["菜市场", "健身房", "看牙医", "游泳馆", "药店", "银行", "理发店", "医院", "图书馆", "公园", "茶馆",
    "超市"]
  zh_city: ["成都", "杭州", "西安", "青岛", "厦门", "昆明", "南京", "苏州", "桂林", "大连", "长沙", "哈尔滨"]
  ja_who: ["隣の人", "いとこ", "上司", "叔母", "祖父", "同僚", "姪", "ユーザーの姉", "大家さん", "父の友人", "後輩",
    "義理の兄"]
  ja_when: ["毎週月曜日に", "毎週火曜日に", "毎週水曜日に", "毎週木曜日に", "毎週金曜日に", "毎週土曜日に",
    "毎週日曜日に", "毎朝", "毎晩", "月に一度", "仕事の後で", "電車で"]
  ja_where: ["市場", "ジム", "歯医者", "プール", "薬局", "銀行", "美容院", "病院", "図書館", "公園", "銭湯",
    "スーパー"]
  ja_city: ["京都", "札幌", "福岡", "金沢", "仙台", "長崎", "那覇", "広島", "神戸", "奈良", "松本", "函館"]
  th_who: ["เพื่อนบ้าน", "ลูกพี่ลูกน้อง", "หัวหน้า", "ป้าของผู้ใช้", "คุณตา", "เพื่อนร่วมงาน", "หลานสาว",
    "พี่สาวของผู้ใช้", "ครูของลูกชาย", "เพื่อนของแม่", "เจ้าของคอนโด", "น้องชายของผู้ใช้"]
  th_where: ["ตลาด", "ฟิตเนส", "หาหมอฟัน", "ว่ายน้ำ", "ร้านขายยา", "ธนาคาร", "ร้านตัดผม", "โรงพยาบาล", "ห้องสมุด",
    "สวนสาธารณะ", "วัด", "กินข้าวนอกบ้าน"]
  th_when: ["ทุกวันจันทร์", "ทุกวันอังคาร", "ทุกวันพุธ", "ทุกวันพฤหัสบดี", "ทุกวันศุกร์", "ทุกวันเสาร์",
    "ทุกวันอาทิตย์", "ทุกเช้า", "ทุกเย็น", "เดือนละครั้ง", "หลังเลิกงาน", "ช่วงวันหยุด"]
  th_city: ["เชียงใหม่", "ภูเก็ต", "ขอนแก่น", "หัวหิน", "อยุธยา", "กระบี่", "น่าน", "เชียงราย", "สุโขทัย", "ระยอง",
    "ตรัง", "ลำปาง"]
  es_year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
  pt_year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
  de_year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
  fr_year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
  zh_year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
  ja_year: ["2012", "2013", "2014", "2015", "2016", "2017", "2018", "2019", "2020", "2021", "2022", "2023", "2024",
    "2025"]
