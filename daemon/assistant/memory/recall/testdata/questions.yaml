# Held-out recall cases: a stored memory and a later message that needs it.
# Invented by a model and model-labelled, without reading the recall code.
questions:
  - {memory: "The dentist's patients can park free behind the bakery next door",
     message: "Where do I park for the dentist?"}
  - {memory: "The owner gets hives from sulfa antibiotics",
     message: "The walk-in clinic wants to put me on an antibiotic for this ear thing. Anything I should tell them
       first?"}
  - {memory: "The owner's sister has her birthday on 14 March", message: "when's my sisters birthday again"}
  - {memory: "The owner prefers an aisle seat on any flight longer than three hours",
     message: "Checking in for the Toronto flight now, which seat should I grab?"}
  - {memory: "The car's tyres should be inflated to 35 psi in front and 33 at the back",
     message: "I'm at the air pump, what pressure do the tyres need?"}
  - {memory: "The landlord wants the rent by the third of each month",
     message: "Payday slipped to the 5th because of some payroll mess at work, and I'm a bit stressed. Is that going
       to make me late with rent?"}
  - {memory: "The spare house key is with the retired teacher across the hall",
     message: "locked myself out!! who has the spare"}
  - {memory: "The dog vomits after eating anything with chicken in it",
     message: "There's a big bag of chicken and rice kibble on sale, should I get it?"}
  - {memory: "The owner's manager wants status updates as three bullet points, with no attachments",
     message: "Can you turn these notes into an update for my manager? Migration done, testing slipped, vendor
       hasn't replied."}
  - {memory: "The main water shut-off valve is behind the panel in the hall cupboard",
     message: "Pipe burst under the sink, how do I turn the water off??"}
  - {memory: "The owner's passport expires in November 2028",
     message: "Do I need to renew my passport before going away in spring 2029?"}
  - {memory: "The owner's daughter takes cello lessons on Wednesdays at half past four",
     message: "Could I book my daughter a haircut for Wednesday around 4:30?"}
  - {memory: "The bedroom walls are painted in a matt shade called Quiet Harbour",
     message: "I scuffed the wall moving the bed and need to touch it up. What paint did we use in the bedroom?"}
  - {memory: "The owner wears size 43 in running shoes, one size up from normal",
     message: "ordering new runners, what size do i get"}
  - {memory: "Glass recycling is collected on the first Monday of the month",
     message: "We've got a mountain of bottles after the party. When do they next pick up glass?"}
  - {memory: "The owner's mother is hard of hearing and prefers video calls with captions",
     message: "What's the best way to call Mum with the news?"}
  - {memory: "The gym membership can only be cancelled in writing with sixty days' notice",
     message: "I haven't been to the gym since February and honestly I'm not going back. Help me cancel it."}
  - {memory: "The owner's partner cannot stand coriander",
     message: "Making guacamole for me and my partner tonight, anything I should leave out?"}
  - {memory: "The home insurance has an excess of 400 for storm damage",
     message: "The storm took out two fence panels and the quote is 350. Worth claiming?"}
  - {memory: "The sourdough starter is fed equal weights of rye flour and water",
     message: "remind me what I feed the starter"}
  - {memory: "The owner takes levothyroxine on waking and must wait an hour before coffee",
     message: "Just took my thyroid pill, how long until I can have a coffee?"}
  - {memory: "The accountant needs all receipts by 10 January to file the tax return",
     message: "What's the deadline for getting my stuff to the accountant?"}
  - {memory: "The owner's son is frightened of clowns",
     message: "Thinking of taking my son to the circus on Saturday. Good idea?"}
  - {memory: "The office printer on the third floor is the only one that does A3",
     message: "I need to print an A3 poster at work, where do I go?"}
  - {memory: "The owner's wedding anniversary is on 22 September",
     message: "How many days have I got until our anniversary?"}
  - {memory: "The cat's flea treatment is due every twelve weeks",
     message: "I did the cat's fleas today, set a reminder for the next dose"}
  - {memory: "The owner's bike takes 700x32 inner tubes with Presta valves",
     message: "Got a puncture on the way home. Which tube should I ask for at the shop?"}
  - {memory: "The book club meets on the last Thursday of the month in the library annexe", message: "whens book club"}
  - {memory: "The owner's father takes warfarin",
     message: "Dad's knee is sore and he's asking if he can have some of my ibuprofen. Is that OK?"}
  - {memory: "The oven runs about fifteen degrees hotter than its dial says",
     message: "The recipe says bake at 180 for 40 minutes. What should I set my oven to?"}
  - {memory: "The owner lent the cordless drill to a brother-in-law in June",
     message: "I've turned the whole shed upside down, found two tape measures and a dead wasp nest, but no drill.
       Any idea where it went?"}
  - {memory: "The broadband contract ends in August, after which the price doubles",
     message: "When can I switch broadband provider without a penalty?"}
  - {memory: "The owner's employer reimburses meals up to 45 a day on business trips",
     message: "How much can I expense for food while I'm at the conference?"}
  - {memory: "The fiddle-leaf fig drops its leaves whenever it is moved away from the east window",
     message: "Why is my fig dropping leaves? I rearranged the living room last week."}
  - {memory: "The owner's blood group is O negative", message: "This form is asking for my blood type"}
  - {memory: "The last train home from the city leaves at 23:42 on weeknights",
     message: "The gig on Tuesday finishes about half eleven. Will I still make a train back?"}
  - {memory: "The owner's niece is obsessed with octopuses and deep-sea animals",
     message: "Need present ideas for my neice, she's turning seven"}
  - {memory: "The boiler pressure should sit between 1 and 1.5 bar when cold",
     message: "Boiler gauge is showing 0.6, is that normal?"}
  - {memory: "The owner's photos are backed up to an external drive kept in the desk's bottom drawer",
     message: "My laptop just died and I'm panicking about all the pictures. Is there a backup anywhere?"}
  - {memory: "The barber uses a number three on the sides and scissors on top for the owner",
     message: "Trying a new barber today, what do I ask for?"}
  - {memory: "The owner is saving 300 a month towards a camper van",
     message: "How much will I have put by for the camper after another 18 months?"}
  - {memory: "The school needs absences reported through its app before 8:30",
     message: "Little one has a fever and is staying home. How do I let the school know?"}
  - {memory: "The owner's best friend stopped drinking alcohol two years ago",
     message: "My best friend got promoted! Should I send champagne?"}
  - {memory: "The washing machine's warranty runs for five years from May 2024",
     message: "washing machine wont spin. is it still covered?"}
  - {memory: "The owner's choir wears all black with a green scarf for concerts",
     message: "What am I supposed to wear for the choir concert on Sunday?"}
  - {memory: "The allotment committee bans bonfires between April and October",
     message: "Can I burn the prunings down at the allotment this July?"}
  - {memory: "The owner's blue credit card charges no fees on foreign payments",
     message: "Which card should I pay with when I'm abroad?"}
  - {memory: "The owner stopped watching the lighthouse detective series after season two, episode four",
     message: "Where did I get up to in that detective show?"}
  - {memory: "The physiotherapist prescribed three sets of twelve calf raises daily for the owner's Achilles",
     message: "how many calf raises was i meant to be doing"}
  - {memory: "The team's weekly planning meeting moved to Tuesdays at 10",
     message: "Draft a note to the new hire telling her when we do planning each week."}
  - {memory: "The owner's grandmother's apple cake uses cardamom instead of cinnamon",
     message: "I'm trying to bake Gran's apple cake and it just doesn't taste like hers. What am I missing?"}
  - {memory: "The winter duvets are vacuum-packed under the guest bed",
     message: "It's freezing tonight. Where did we put the thick duvet?"}
  - {memory: "The owner's contact lenses are -2.25 for the left eye and -2.75 for the right",
     message: "Reordering contacts, what strengths do I put in?"}
  - {memory: "The babysitter charges 14 an hour and 18 after midnight",
     message: "We'll be out from 7 till 1am, how much do I owe the sitter?"}
  - {memory: "The owner's guitar is strung with light-gauge phosphor bronze strings",
     message: "Snapped a string. Add the usual guitar ones to my shopping list"}
  - {memory: "The neighbour downstairs works nights and sleeps until two in the afternoon",
     message: "Would it bother any of the neighbours if I hammered up some shelves tomorrow morning?"}
  - {memory: "The owner's fastest half marathon took 1 hour 52 minutes",
     message: "What pace do I need to beat my half marathon PB?"}
  - {memory: "The mortgage allows overpayments of ten percent a year without a charge",
     message: "So the bonus came through and it's bigger than I thought. I was tempted by a new sofa but the
       sensible thing is probably to overpay the mortgage. Is there a limit?"}
  - {memory: "The owner's brother lives in Auckland", message: "What time is it for my brother right now?"}
  - {memory: "The living room window is 142 cm wide and 160 cm tall",
     message: "Would a 150cm blind cover the lounge window?"}
  - {memory: "The owner's Italian tutor says the subjunctive is the weakest area",
     message: "I have twenty minutes to practise Italian, what should I work on?"}
  - {memory: "The vet's out-of-hours emergencies go to the animal hospital by the ring road",
     message: "its 2am and the dog just ate a bunch of grapes where do i take him"}
  - {memory: "The owner's will is held by the solicitor above the post office",
     message: "My partner asked where the original of my will is kept and I went blank."}
  - {memory: "The children's swimming teacher requires caps and does not allow goggles with nose covers",
     message: "Packing the kids' bags for their swim lesson, any rules about kit?"}
  - {memory: "The owner's favourite takeaway order is lamb saag with a garlic naan",
     message: "Too tired to cook. What's my usual from the takeaway?"}
  - {memory: "The client in Oslo only accepts invoices that carry a purchase order number",
     message: "Writing the invoice for the Norwegian client, is there anything special they need on it?"}
  - {memory: "The storage unit can be accessed only between 7 am and 8 pm",
     message: "Can I drop some boxes at storage around nine tonight?"}
  - {memory: "The owner votes by post and has done since the last move",
     message: "Election's next month. Do I have to go to a polling station?"}
  - {memory: "The tent is missing two pegs and has a torn flysheet",
     message: "We're camping in a fortnight, does the tent need anything fixed beforehand?"}
  - {memory: "The owner's mother-in-law loves dahlias and dislikes lilies",
     message: "Order some flowers for my mother in law, she's just home from hospital"}
  - {memory: "The owner's laptop loses its external monitor unless the dock is plugged into the left port",
     message: "second monitor isnt being detected again, what was the trick"}
  - {memory: "The owner gets free museum entry for two through a work scheme",
     message: "Is there a cheaper way for us to get into the museum this weekend?"}
  - {memory: "The smoke alarms take 9-volt lithium batteries",
     message: "The smoke alarm keeps chirping and it's driving me mad. What battery do I buy?"}
  - {memory: "The owner's pension contribution is matched by the employer up to six percent",
     message: "I'm paying 4% into my pension. Am I leaving money on the table?"}
  - {memory: "The owner has gout and must avoid shellfish and offal",
     message: "Mussels or the liver pâté for a starter, what do you reckon?"}
  - {memory: "The owner gets badly seasick", message: "Ferry or plane to Sardinia? They cost about the same."}
  - {memory: "The owner never learned to swim",
     message: "My mates want to go snorkelling off a boat on Friday, should I join them?"}
  - {memory: "The owner is red-green colour-blind",
     message: "Suggest a palette for the charts in my quarterly dashboard."}
  - {memory: "The owner's aunt uses a wheelchair",
     message: "Auntie's visiting on Sunday. Would that rooftop place up four flights of stairs work for lunch?"}
  - {memory: "The owner observes the Sabbath from Friday sunset and does no work then",
     message: "The recruiter offered me an interview on Saturday morning. Shall I accept?"}
  - {memory: "The lease forbids pets other than the two already declared",
     message: "A colleague is giving away a baby rabbit and I'm so tempted. Can we take it?"}
  - {memory: "Flashing lights trigger the owner's migraines",
     message: "Got offered a ticket to a rave with a huge strobe and laser show. Thoughts?"}
  - {memory: "The owner's licence covers automatics only",
     message: "The cheapest rental at the airport is a stick shift. Book it?"}
  - {memory: "The owner is left-handed", message: "Recommend a beginner's set of golf clubs for me."}
  - {memory: "La pediatra de la niña solo atiende los martes y jueves por la tarde",
     message: "¿Qué días puedo llevar a la niña a la pediatra?"}
  - {memory: "El usuario es celíaco", message: "Esta noche salimos a una pizzería con los del trabajo, ¿qué me pido?"}
  - {memory: "O seguro do carro vence no dia 18 de abril", message: "quando é que tenho de renovar o seguro do carro?"}
  - {memory: "A sogra do usuário adora chocolate amargo com laranja",
     message: "Vou almoçar na casa da minha sogra no domingo e não queria chegar de mãos vazias. O que eu levo?"}
  - {memory: "Die Winterreifen sind beim Autohaus am Stadtrand eingelagert",
     message: "Es soll nächste Woche schneien, wo sind eigentlich meine Reifen?"}
  - {memory: "Der Stromzähler hängt im Keller hinter der Waschküche",
     message: "Ich soll den Zählerstand für Strom durchgeben. Wo muss ich da hin?"}
  - {memory: "La cantine de l'école doit être payée avant le 5 de chaque mois",
     message: "J'ai jusqu'à quand pour payer la cantine ?"}
  - {memory: "Le filleul de l'utilisateur collectionne les maquettes d'avions",
     message: "une idée de cadeau pour mon filleul ? il va avoir dix ans"}
  - {memory: "Ключи от дачи лежат в жестяной банке на антресолях",
     message: "Собираемся на дачу в субботу, а ключ найти не могу. Где он?"}
  - {memory: "Бабушка пользователя принимает таблетки от давления в восемь вечера",
     message: "Во сколько напомнить бабушке про таблетку?"}
  - {memory: "用户的女儿对芒果过敏", message: "想给女儿订个水果生日蛋糕，有什么要注意的吗？"}
  - {memory: "小区的物业费每年六月一次性缴清", message: "物业费什么时候交来着？"}
  - {memory: "燃えるごみの収集は火曜日と金曜日の朝です", message: "明日は金曜だけど、ごみ出せる日だっけ？"}
  - {memory: "ユーザーは毎朝七時十二分の快速電車で通勤している",
     message: "いつもの電車に間に合うには何時に起きればいい？"}
  - {memory: "แม่ของผู้ใช้กินเผ็ดไม่ได้", message: "จะพาแม่ไปกินข้าวเย็นวันอาทิตย์ สั่งอะไรดี"}
  - {memory: "มอเตอร์ไซค์ของผู้ใช้ต้องเปลี่ยนน้ำมันเครื่องทุกสามพันกิโลเมตร",
     message: "ขี่มาสองพันกว่าโลแล้ว ต้องเปลี่ยนน้ำมันเครื่องหรือยัง"}
