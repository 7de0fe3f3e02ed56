# Recall cases for tuning, and chatter that needs no memory.
# Invented by a model and model-labelled, without reading the recall code.
questions:
  - {memory: "The optician's entrance is round the back, through the courtyard",
     message: "I'm outside the opticians and can't find the door, how do I get in?"}
  - {memory: "The owner's skin blisters under latex plasters",
     message: "Restocking the first aid kit, any plasters I should avoid?"}
  - {memory: "The owner's nephew graduates on 9 July", message: "what date is my nephews graduation"}
  - {memory: "The owner likes hotel rooms on a high floor, far from the lift",
     message: "Write to the hotel in Vienna and request my sort of room."}
  - {memory: "The car takes 5W-30 fully synthetic oil",
     message: "Oil light came on and I'm at the garage shop staring at twenty bottles. Which one?"}
  - {memory: "The landlord agreed to pay half the cost of a new carpet",
     message: "The fitter quoted 900 for the carpet. What's my share?"}
  - {memory: "The fuse box is above the coat hooks in the porch",
     message: "Half the sockets just went dead, where are the fuses?"}
  - {memory: "The dog hides in the bath during fireworks and calms down with the radio on",
     message: "Fireworks tonight. How do we keep the dog calm?"}
  - {memory: "The finance director reads only the first page of any proposal",
     message: "I've got eleven pages on the new warehouse idea, loads of charts, took me all weekend. How should I
       structure it for the finance director?"}
  - {memory: "The owner's son has football training on Mondays at six",
     message: "Is my son free Monday evening for a sleepover?"}
  - {memory: "The library lets books be renewed twice, for three weeks each time",
     message: "I've renewed this libary book once already, can I do it again?"}
  - {memory: "The owner's father supports the local rugby club and never misses a home match",
     message: "What could I do with Dad for his 70th? Some kind of outing maybe."}
  - {memory: "The music streaming plan renews each February at 120 a year",
     message: "when do i get charged for music streaming"}
  - {memory: "The owner's espresso recipe is 18 grams in and 38 grams out",
     message: "New beans arrived! What dose do I normally pull my espresso with?"}
  - {memory: "The owner's last tetanus booster was in 2021",
     message: "Stepped on a rusty nail in the garden. Am I up to date on tetanus?"}
  - {memory: "The owner gets 27 days of annual leave and can carry five over",
     message: "I've still got eight days of leave and it's nearly December. Will I lose any?"}
  - {memory: "The dishwasher's E24 error clears once the drain filter is rinsed",
     message: "dishwasher flashing e24 again"}
  - {memory: "The cleaner comes every other Thursday and is paid in cash",
     message: "Do I need to get money out before the cleaner comes?"}
  - {memory: "The owner's cousin is expecting twins in October",
     message: "I'm knitting something for my cousin's baby. How long have I got, and how many should I make?"}
  - {memory: "The roses by the gate are pruned in late February", message: "Is it too early to prune the roses?"}
  - {memory: "The owner's ski boots are in the loft, in the box marked with orange tape",
     message: "Off skiing on Saturday and I can't see my boots anywhere."}
  - {memory: "The vacuum cleaner takes type G bags", message: "Add hoover bags to the list, the right kind this time"}
  - {memory: "The nursery charges a late fee for pickups after 17:45",
     message: "Stuck in a meeting that was supposed to end at five and the traffic looks awful. How late can I be
       for nursery before it costs me?"}
  - {memory: "The owner's phone plan includes 12 GB of roaming in Europe",
     message: "Will my phone data work in Portugal?"}
  - {memory: "The pub quiz team is weakest on geography",
     message: "Give me some practice questions for the quiz, on whatever we're worst at"}
  - {memory: "The owner's student loan will be paid off in March 2030",
     message: "How much longer am I paying this student loan?"}
  - {memory: "The window cleaner needs the side gate left unlocked",
     message: "Window cleaner's coming tomorrow while I'm out, do I need to do anything?"}
  - {memory: "The owner's mattress should be rotated every three months and never flipped",
     message: "Am I supposed to flip this mattress?"}
  - {memory: "The owner's uncle restores old clocks as a hobby",
     message: "The mantel clock has stopped. Do I know anyone who could repair it?"}
  - {memory: "The owner's tennis racket is strung at 24 kilos",
     message: "Dropping my racket off for restringing, what tension?"}
  - {memory: "The production database may only be changed on Tuesday and Thursday mornings",
     message: "Can I run the database migration in prod this Friday afternoon?"}
  - {memory: "The owner's daughter will only eat pasta if the sauce is on the side",
     message: "My daughter's having spaghetti at a friend's house, what should I tell the parents?"}
  - {memory: "The owner's parcels go to the locker at the petrol station when nobody is home",
     message: "Says delivered but there's nothing on the step. Where would my parcel be?"}
  - {memory: "The chest freezer holds six portions of chilli made in January",
     message: "anything in the freezer i can just heat up"}
  - {memory: "The owner's birth certificate is in the red folder on the study shelf",
     message: "The visa people want my birth certificate, of all things, and they want it by Friday. Where did I
       file it?"}
  - {memory: "The owner's yoga studio refunds classes cancelled twelve hours ahead",
     message: "Feeling rough. If I cancel tomorrow night's yoga now do I get my money back?"}
  - {memory: "The owner borrowed 200 from a former flatmate and promised it back by summer",
     message: "Who do I still owe money to?"}
  - {memory: "The owner's suitcase weighs 4.2 kg when empty",
     message: "The airline allows 20 kg. How much can I actually pack in my case?"}
  - {memory: "The aquarium needs a quarter of its water changed every Sunday",
     message: "Write instructions for the house-sitter about the fish tank."}
  - {memory: "The owner is terrified of heights",
     message: "Friends suggested a hot-air balloon ride for the weekend. Would I enjoy it?"}
  - {memory: "The owner is lactose intolerant", message: "Is a four-cheese gnocchi a good choice for tonight?"}
  - {memory: "The owner's partner is six months pregnant",
     message: "Thinking sushi and a sauna for date night, sound good?"}
  - {memory: "Caffeine after midday keeps the owner awake", message: "It's 4pm and I'm flagging. Double espresso?"}
  - {memory: "The flat is on the fifth floor with no lift",
     message: "Anything the piano movers should know before they quote?"}
  - {memory: "El casero solo contesta a los mensajes por la mañana",
     message: "Se ha roto la persiana, ¿a qué hora le escribo al casero?"}
  - {memory: "El usuario guarda las facturas de la luz en una carpeta verde",
     message: "donde tengo la factura de la luz del mes pasado"}
  - {memory: "A aula de violão do filho é às sextas, às cinco da tarde",
     message: "Que horas tenho que levar meu filho pro violão?"}
  - {memory: "Die Nutzerin verträgt keine Äpfel, wenn sie roh sind",
     message: "Ich will mir einen Obstsalat machen. Was lasse ich besser weg?"}
  - {memory: "Le contrôle technique de la voiture est à refaire avant le 12 juin",
     message: "C'est pour quand, le prochain contrôle technique ?"}
  - {memory: "Кот пользователя ест только корм с индейкой", message: "Я в зоомагазине, что взять коту?"}
  - {memory: "用户的健身卡明年三月到期", message: "我的健身卡还能用多久？"}
  - {memory: "ユーザーの父は辛口の日本酒が好きです", message: "父の日に何を贈ったらいいかな？"}
  - {memory: "ค่าเช่าคอนโดต้องโอนภายในวันที่เจ็ดของเดือน", message: "เดือนนี้ต้องจ่ายค่าคอนโดวันไหนนะ"}
  - {memory: "Der Schornsteinfeger kommt jedes Jahr in der zweiten Novemberwoche",
     message: "wann kommt nochmal der schornsteinfeger?"}
  - {memory: "O usuário deixa a bicicleta no bicicletário do segundo subsolo",
     message: "Onde foi que eu guardei a bicicleta mesmo?"}
  - {memory: "L'utilisatrice est claustrophobe", message: "On me propose une sortie spéléo samedi, j'y vais ?"}
  - {memory: "Сын пользователя носит обувь тридцать четвёртого размера",
     message: "Заказываю сыну кроссовки, какой размер брать?"}
  - {memory: "用户的爸爸每周三上午去医院做康复训练", message: "周三早上想约爸爸喝茶，他有空吗？"}
  - {memory: "ユーザーの印鑑は寝室のたんすの二段目にある", message: "銀行に行くんだけど、印鑑どこにしまったっけ"}
  - {memory: "ลูกชายของผู้ใช้เรียนเทควันโดทุกเช้าวันเสาร์", message: "เสาร์นี้ตอนเช้าลูกชายว่างไหม"}
  - {memory: "The dentist charges 40 for appointments missed without two days' notice",
     message: "Might have to bail on the dentist tomorrow, will it cost me?"}
  - {memory: "The owner grinds their teeth and wears a guard at night",
     message: "Woke up at my friend's place with a really achy jaw. Any idea why?"}
  - {memory: "The owner needs twice the usual anaesthetic to go numb for dental work",
     message: "Root canal on Thursday, ugh. Is there anything I should mention before they start?"}
  - {memory: "The owner's allocated parking space at work is bay 37 on level two",
     message: "driving in for once, where am i meant to park at the office"}
  - {memory: "Visitor parking vouchers are bought on the council website in books of ten",
     message: "We've run out of those scratch cards for guests' cars. How do I get more?"}
  - {memory: "The owner's sister has been vegan since the new year",
     message: "My sister's coming for Sunday lunch. Can you plan a menu?"}
  - {memory: "The owner's sister is collecting a set of blue enamel cookware",
     message: "Christmas present ideas for my sister, around 50 quid"}
  - {memory: "The owner's brother works nights and sleeps until three in the afternoon",
     message: "Is now an OK time to ring my brother? It's just gone eleven."}
  - {memory: "The owner's mother takes warfarin",
     message: "Mum's got a headache and is asking if she can have a couple of aspirin. Is that alright?"}
  - {memory: "The owner's mother is having cataract surgery on 14 May",
     message: "when's mums eye op"}
  - {memory: "The owner's father is deaf in his left ear",
     message: "Doing the seating for the family meal and I want to be able to chat to Dad. Which side of him should
       I sit?"}
  - {memory: "The owner's partner wears ring size N",
     message: "I'm at the jeweller's, slightly panicking, they're asking what size to make the ring."}
  - {memory: "The owner's partner thinks coriander tastes of soap",
     message: "Making guacamole for the two of us tonight, anything to leave out?"}
  - {memory: "The owner got married on 22 September 2016",
     message: "Which anniversary have we got coming up, is it a big one?"}
  - {memory: "The owner's daughter has PE on Tuesdays and Fridays",
     message: "does she need her pe kit tomorrow? its thursday today"}
  - {memory: "The owner's daughter is playing the innkeeper in the school nativity",
     message: "I need to cobble together a costume for the school play out of stuff we already have. Suggestions?"}
  - {memory: "The owner's son gets carsick unless he sits in the middle and looks ahead",
     message: "Five hours on the motorway with the kids on Saturday, and we're setting off straight after breakfast
       because of the traffic. How do I stop anyone throwing up?"}
  - {memory: "The owner's son uses a blue inhaler before exercise",
     message: "Filling in the medical section of the form for my son's sports camp. What goes there?"}
  - {memory: "The owner's niece is obsessed with volcanoes",
     message: "Recommend a book for my neice, she's turning eight"}
  - {memory: "The owner's grandmother's care home allows visitors from two until five",
     message: "Could I pop in and see Gran on Saturday morning?"}
  - {memory: "The owner's mother-in-law cannot manage stairs",
     message: "Looking at holiday cottages for us and the in-laws. What should I filter for?"}
  - {memory: "The owner's best friend stopped drinking two years ago",
     message: "My best mate got the promotion!! Shall I send champagne?"}
  - {memory: "The owner's aunt has the spare key to the house",
     message: "locked myself out. who can let me in"}
  - {memory: "The owner always books an aisle seat near the front of the plane",
     message: "Check-in's open, 8C or 27A?"}
  - {memory: "The owner's passport expires on 3 February 2028",
     message: "They want six months' validity on arrival. Is my passport going to be OK for a trip in October
       2027?"}
  - {memory: "The owner has a 180 airline voucher that must be used by December",
     message: "About to pay for the flights to Malta. Have I got any credit I could put towards it?"}
  - {memory: "The owner's credit card includes four airport lounge visits a year",
     message: "Six hour layover in Doha, is there somewhere comfortable I can wait without paying a fortune?"}
  - {memory: "The Edinburgh hotel booking can be cancelled free until 2 August",
     message: "Not sure Edinburgh is happening any more. How long can I hold off deciding?"}
  - {memory: "The owner's railcard is not valid before 9:30 on weekdays",
     message: "Will I get my discount on the 8:12 on Wednesday?"}
  - {memory: "The owner gets badly seasick even on short crossings",
     message: "Ferry or tunnel to France? Price is about the same."}
  - {memory: "The car's tyres should be at 33 psi in front and 30 at the rear",
     message: "at the air pump, what pressure do i put in"}
  - {memory: "The car's MOT runs out on 18 April",
     message: "When does the car need testing by?"}
  - {memory: "The owner's breakdown cover does not include call-outs at home",
     message: "Car won't start, it's just sitting on the drive clicking. Can I get the recovery people out for
       free?"}
  - {memory: "The owner's driving licence covers automatics only",
     message: "The hire place has a manual Fiesta for half the price, should I grab it?"}
  - {memory: "The car is 2.05 metres tall with the roof box on",
     message: "There's a 2m height barrier at the beach and we're fully loaded, roofbox and all. Will we get
       under?"}
  - {memory: "The tenancy requires two months' written notice to leave",
     message: "We've seen a lovely place with a garden, bit further out but so much more space, and they want
       someone in by March. When would we have to tell the landlord?"}
  - {memory: "The lease forbids drilling into the walls",
     message: "What's the best way to hang a heavy mirror here?"}
  - {memory: "The stopcock is behind the kickboard under the kitchen sink",
     message: "PIPE BURST how do i turn the water off"}
  - {memory: "The boiler pressure should read 1.3 bar when cold",
     message: "The needle on the boiler's down at 0.5. What do I top it up to?"}
  - {memory: "The bedroom walls are painted in a matt shade called Pale Sage",
     message: "Need to touch up some scuffs by the bed, what paint did we use?"}
  - {memory: "The gap for the washing machine is 58 cm wide",
     message: "Found a good deal on a washer, it's 60 x 55 x 85. Will it fit?"}
  - {memory: "The oven runs about twenty degrees hotter than its dial says",
     message: "Recipe says 180 for the sponge, what should I actually set it to?"}
  - {memory: "The kitchen hob is induction",
     message: "Are these copper pans worth buying for my kitchen?"}
  - {memory: "Glass is collected on the first Wednesday of each month",
     message: "Got a mountain of bottles after the party, when do they get picked up?"}
  - {memory: "The smoke alarms take 9-volt lithium batteries",
     message: "the thing on the landing ceiling keeps chirping, what battery do i need"}
  - {memory: "The downstairs neighbour's baby naps between one and three",
     message: "I want to sand the floor on Saturday without making enemies. What time's best?"}
  - {memory: "The garden soil is chalky and alkaline",
     message: "Would rhododendrons do well out the back?"}
  - {memory: "The allotment bans bonfires from April to September",
     message: "Can I burn all these prunings down at the plot this weekend? It's meant to be the driest June in
       years."}
  - {memory: "The lemon tree must come indoors when nights fall below five degrees",
     message: "Frost forecast tonight. Anything I need to bring in?"}
  - {memory: "The dog gets an itchy rash from food containing chicken",
     message: "Are these poultry and rice treats ok for the dog?"}
  - {memory: "The dog weighs 17 kilos",
     message: "Wormer comes in small, medium or large dog. Which do I order?"}
  - {memory: "The kennels insist on a kennel cough vaccine at least two weeks before a stay",
     message: "We're boarding the dog over Easter, what needs sorting beforehand?"}
  - {memory: "The cat has half a thyroid tablet morning and evening",
     message: "Write a note for the neighbour who's feeding the cat while we're away."}
  - {memory: "The pet insurance has an excess of 150 per claim",
     message: "Vet wants 130 for the ear thing. Worth claiming?"}
  - {memory: "The owner came out in hives after taking amoxicillin",
     message: "The walk-in clinic form asks about reactions to medicines, what do I put?"}
  - {memory: "The owner's blood group is O negative",
     message: "whats my blood type again"}
  - {memory: "The owner's migraines are set off by red wine and skipped meals",
     message: "Third splitting headache this month. What should I be watching out for?"}
  - {memory: "The owner takes iron tablets, which must be kept two hours apart from tea",
     message: "Just had my iron, can I have a cuppa?"}
  - {memory: "The physiotherapist told the owner to avoid deep squats and jumping until June",
     message: "Put together a leg workout for me, 30 mins, no equipment."}
  - {memory: "The owner's contact lenses are -2.75 left and -3.25 right",
     message: "Reordering contacts and the site wants the power for each eye"}
  - {memory: "The owner is red-green colour-blind",
     message: "Pick some colours for my sales chart that I'll be able to tell apart."}
  - {memory: "The owner's gym membership can be frozen for up to three months a year",
     message: "I'll be abroad all of July and August, seems daft to keep paying the gym. Options?"}
  - {memory: "The owner's fastest 10k is 52 minutes 40 seconds",
     message: "Just ran 10k in 51:58!! is that a pb?"}
  - {memory: "The owner's bike takes 700x32 inner tubes with Presta valves",
     message: "Another puncture. What do I ask for at the shop?"}
  - {memory: "The owner swims front crawl but has never learned to tumble turn",
     message: "I've booked a one-off lesson with a swimming coach, what should we work on?"}
  - {memory: "The owner's manager wants bad news early and face to face",
     message: "So the supplier has let us down again and we're going to miss the launch by a fortnight at least. I
       haven't told anyone yet. How do I break it to my boss?"}
  - {memory: "Work expenses must be submitted within 30 days with itemised receipts",
     message: "Found a taxi receipt from six weeks ago in my coat, can I still expense it?"}
  - {memory: "The owner's employer gives each person 800 a year for training",
     message: "There's a data analysis course I fancy but it's 650. Any way not to pay for it myself?"}
  - {memory: "The team's stand-up is at 9:40 every day except Wednesday",
     message: "Which morning could I book a 9:30 haircut without missing standup?"}
  - {memory: "The client in Toronto rejects invoices that lack a purchase order number",
     message: "Invoicing the Canadians today, anything to remember?"}
  - {memory: "The owner's probation at work ends on 30 November",
     message: "how long til im a permanent employee"}
  - {memory: "The owner's freelance day rate is 420",
     message: "Someone wants a quote for three and a half days' work. Draft a reply."}
  - {memory: "The owner hopes to move from operations into product management",
     message: "Appraisal next week. Help me answer \"where do you see yourself in three years\"."}
  - {memory: "The owner's team writes its Python tests with pytest and avoids mocks",
     message: "Write tests for this parser the way we do them at work."}
  - {memory: "The owner is paid on the last working Thursday of the month",
     message: "when's payday"}
  - {memory: "The mortgage's fixed rate of 3.9 percent ends in August 2027",
     message: "When should I start shopping around to remortgage?"}
  - {memory: "The owner's savings account allows three withdrawals a year before the interest drops",
     message: "Any downside to dipping into my savings again? It'd be the fourth time since January."}
  - {memory: "The owner's green bank card has no foreign transaction fees",
     message: "Which card should I be paying with here in Norway?"}
  - {memory: "The accountant needs the owner's paperwork by 15 October for the tax return",
     message: "What's my deadline for getting the tax stuff sent over?"}
  - {memory: "The owner limits eating out to 150 a month",
     message: "I've spent 128 on restaurants so far and the others want to go for tapas on Friday. Can I afford
       it?"}
  - {memory: "The home insurance covers bicycles only when they are locked inside the shed",
     message: "My bike got nicked from the front railings. Am I insured?"}
  - {memory: "The owner's pension contributions are matched up to six percent",
     message: "I'm paying 4% into my pension, is there any point raising it?"}
  - {memory: "The broadband contract ends in May, after which the price doubles",
     message: "Leaflet came through about cheap fibre. When can I switch internet provider?"}
  - {memory: "The owner's laptop has only USB-C ports",
     message: "Presenting in a room with an HDMI projector tomorrow, do I need to bring anything?"}
  - {memory: "The owner's photos are backed up each night to the drive in the study",
     message: "Dropped my phone in the canal. Have I lost all my pictures??"}
  - {memory: "The home printer uses 305XL cartridges",
     message: "order more ink pls"}
  - {memory: "The television's sound comes back if the soundbar is unplugged for a minute",
     message: "Telly's gone silent again, how did I fix it last time?"}
  - {memory: "The owner has an Android phone and no Apple devices",
     message: "Would AirTags be any good for me? I keep losing my keys."}
  - {memory: "The owner's sourdough starter is fed equal weights of rye flour and water",
     message: "Just dug my starter out of the back of the fridge, what do I feed it"}
  - {memory: "The owner's usual Indian takeaway order is lamb dhansak with a peshwari naan",
     message: "Curry night. Remind me what I always get?"}
  - {memory: "The owner's slow cooker holds 3.5 litres",
     message: "This casserole recipe is written for a 6 litre crockpot. Scale it for mine."}
  - {memory: "The owner loved the Portuguese white wine from the Dao region served at the street party",
     message: "What was that wine I was raving about in the summer?"}
  - {memory: "The owner does not eat pork for religious reasons",
     message: "Set menu choices are ham hock terrine or smoked mackerel, then chorizo stew or hake. Choose for me."}
  - {memory: "School absences must be reported through the app before 8:45",
     message: "Little one's been up all night with a temperature so she's staying home. Who do I tell?"}
  - {memory: "The school does not allow nuts in packed lunches",
     message: "Would pesto pasta be OK for the kids' lunchboxes?"}
  - {memory: "The babysitter charges 11 an hour, rising to 15 after midnight",
     message: "We'll be out from 7 till 1, how much do I owe the sitter?"}
  - {memory: "The children are allowed 45 minutes of screen time on school days",
     message: "Grandad's looking after the kids on Tuesday and is asking what the rules are for the ipad"}
  - {memory: "Autumn half-term runs from 26 to 30 October",
     message: "Which week are the kids off in october? Want to book something."}
  - {memory: "The owner is hosting the book club on 6 March",
     message: "When's it my turn to have the reading group round?"}
  - {memory: "The owner has watched the lighthouse drama up to episode five and hates spoilers",
     message: "Recap that lighthouse show for me, only as far as I've got."}
  - {memory: "The owner sings alto",
     message: "Downloading rehearsal tracks for the Requiem, which part do I want?"}
  - {memory: "The owner plays guitar left-handed",
     message: "A guy at work is selling a standard Telecaster really cheap, barely played, comes with a case and
       everything. Would it suit me?"}
  - {memory: "The owner keeps mixing up the two Italian past tenses",
     message: "Got ten minutes, quiz me on some italian, whatever I need most"}
  - {memory: "The owner is knitting a cardigan on 4.5 mm circular needles",
     message: "Snapped a needle halfway down the sleeve! What size do I replace it with?"}
  - {memory: "The owner's character in the tabletop campaign is a halfling druid afraid of water",
     message: "Help me write a backstory scene for D&D night."}
  - {memory: "The owner's camera has a Micro Four Thirds mount",
     message: "will a canon EF lens go on my camera"}
  - {memory: "The owner's suit jacket size is 40 long",
     message: "Hiring a tux for the awards do and they need my measurements."}
  - {memory: "Wool next to the skin makes the owner itch",
     message: "Merino or synthetic base layer?"}
  - {memory: "The barber uses a number three on the sides and scissors on top",
     message: "Trying a new place for a haircut, what do I ask for?"}
  - {memory: "The tent has a cracked pole that has not been replaced yet",
     message: "We're camping next weekend, first time since last year. Is the gear all good to go?"}
  - {memory: "The storage unit can be accessed from 7 am to 8 pm with the grey fob",
     message: "Could I drop some boxes at the lock-up around nine tonight?"}
  - {memory: "The owner's will was last updated before the children were born",
     message: "Going through life admin. Are any of my legal documents out of date?"}
  - {memory: "The owner is registered to vote by post",
     message: "I'm away on election day, do I need to arrange a proxy?"}
  - {memory: "The owner volunteers at the food bank on alternate Saturday mornings",
     message: "Thinking of signing up for a weekly Saturday 10am ceramics course. Does it clash with anything?"}
  - {memory: "The owner wants emails drafted in British spelling with no exclamation marks",
     message: "Draft an email thanking the panel for the interview."}
  - {memory: "The owner's goddaughter starts university in Glasgow in September",
     message: "Putting together a leaving-home box for my goddaughter. Where's she off to again?"}
  - {memory: "The owner's father died on 9 November and the owner keeps that day quiet",
     message: "Work wants to put the team party on Nov 9th. Should I say yes?"}
  - {memory: "The owner gave up smoking on 1 March 2023",
     message: "how long have i been off the cigs now"}
  - {memory: "The solar panels produce most between eleven and three",
     message: "When's the cheapest time to run the tumble dryer?"}
  - {memory: "The sofa has a ten-year guarantee on its frame and was bought in 2020",
     message: "Something went crack inside the couch and now one end sags. Do I have to pay to get it mended?"}
  - {memory: "The owner's dissertation is capped at 12,000 words excluding references",
     message: "I'm at 13,400 without the bibliography, how much do I have to cut?"}
  - {memory: "The owner finds that a short walk helps more than talking when anxious",
     message: "Feeling really wound up about tomorrow and can't settle. What usually works for me?"}
  - {memory: "The owner promised to bake forty cupcakes for the scouts' fundraiser",
     message: "I know I agreed to do something for scouts and it's completely gone out of my head"}
  - {memory: "The owner has a 60 gift card for the garden centre that expires in spring",
     message: "Any vouchers I should use up before they run out?"}
  - {memory: "La hija del usuario es celíaca",
     message: "Han invitado a mi hija a un cumple con pizza y tarta, ¿aviso de algo a los padres?"}
  - {memory: "El seguro del coche se renueva el 20 de enero",
     message: "cuando me vence el seguro del coche? quiero comparar precios"}
  - {memory: "O condomínio só permite obras em dias úteis, das nove às cinco",
     message: "O pedreiro quer vir quebrar o piso no sábado, pode?"}
  - {memory: "O usuário toma o remédio da pressão em jejum, ao acordar",
     message: "meu comprimido de pressao é antes ou depois do café?"}
  - {memory: "Die Winterreifen sind beim Autohaus am Südring eingelagert",
     message: "Nächste Woche soll es schneien. Wo sind eigentlich meine Reifen?"}
  - {memory: "Die Mutter der Nutzerin bekommt von Lilienduft Kopfschmerzen",
     message: "Ich bestelle Mama einen Strauß zum Geburtstag, worauf muss ich achten?"}
  - {memory: "La cantine doit être réservée le jeudi pour la semaine suivante",
     message: "J'ai jusqu'à quand pour inscrire les enfants à la cantine ?"}
  - {memory: "L'utilisateur a prêté sa perceuse à son beau-père",
     message: "je veux monter des étagères ce week-end mais impossible de retrouver la perceuse"}
  - {memory: "Показания счётчиков воды нужно передавать до двадцать третьего числа",
     message: "Я ещё успеваю отправить показания за воду?"}
  - {memory: "Жена пользователя не переносит острую еду",
     message: "Хочу сводить жену в ресторан, сычуаньская кухня подойдёт?"}
  - {memory: "用户的儿子对芒果过敏",
     message: "给儿子订生日蛋糕，水果夹层有什么不能放的吗？"}
  - {memory: "用户的车每周二限行",
     message: "明天周二，我能开车去公司吗？"}
  - {memory: "燃えるごみの収集は月曜日と木曜日の朝です",
     message: "生ごみがたまってきた。次はいつ出せる？"}
  - {memory: "ユーザーの通勤定期券は九月末で切れる",
     message: "定期っていつまでだっけ？"}
  - {memory: "แม่ของผู้ใช้เป็นเบาหวานและต้องงดของหวาน",
     message: "จะไปเยี่ยมแม่ ซื้อทองหยอดไปฝากดีไหม"}
  - {memory: "ประกันมอเตอร์ไซค์ของผู้ใช้หมดอายุเดือนสิงหาคม",
     message: "ต้องต่อประกันมอไซค์เมื่อไหร่นะ"}
chatter:
  - "Good morning!"
  - "hey"
  - "Thanks, that was really helpful."
  - "ok cool"
  - "Goodnight, talk tomorrow"
  - "How are you doing today?"
  - "haha that's brilliant"
  - "Never mind, ignore that."
  - "Sorry, could you say that more simply?"
  - "What's the capital of Mongolia?"
  - "Why is the sky blue?"
  - "How many ounces are in a pound?"
  - "Who painted The Starry Night?"
  - "Explain how a car's differential works."
  - "What is 17% of 2,340?"
  - "How do planes stay in the air?"
  - "When did the Western Roman Empire fall?"
  - "whats the difference between a virus and a bacterium"
  - "Tell me a joke about penguins."
  - "Write a haiku about rain on a window."
  - "How do I reverse a list in Python?"
  - "What's the difference between git merge and git rebase?"
  - "I keep getting \"undefined is not a function\" in JavaScript and I've been staring at it for an hour. What
    usually causes it?"
  - "Write a SQL query that finds duplicate rows in a table."
  - "regex for a four digit year pls"
  - "¡Muchas gracias!"
  - "Wie hoch ist der Mount Everest?"
  - "Bonjour, ça va ?"
  - "Что такое рекурсия?"
  - "ありがとう、助かりました"
