# Should a new fact replace a stored memory? The cases are invented and model-labelled.
tuning:
  - stored: "The owner lives in Lisbon"
    new: "The owner has moved to Porto"
    replaces: true
  - stored: "The owner is allergic to peanuts"
    new: "The owner is allergic to shellfish"
    replaces: false
  - stored: "The owner is a vegetarian"
    new: "The owner eats meat again"
    replaces: true
  - stored: "The owner has a dog"
    new: "The owner has a cat"
    replaces: false
  - stored: "The owner works at a bank"
    new: "The owner has left banking to teach maths"
    replaces: true
  - stored: "The owner plays the guitar"
    new: "The owner is learning the piano"
    replaces: false
  - stored: "The owner dislikes coriander"
    new: "The owner can't stand the taste of coriander"
    replaces: true
  - stored: "The owner lives in Madrid"
    new: "The owner grew up in Bilbao"
    replaces: false
  - stored: "The owner gets up at 6 on weekdays"
    new: "The owner gets up at 7:30 on weekdays"
    replaces: true
  - stored: "The owner goes to the gym on Tuesdays"
    new: "The owner has choir practice on Tuesdays"
    replaces: false
  - stored: "The owner is single"
    new: "The owner got married in May"
    replaces: true
  - stored: "The owner's sister lives in Berlin"
    new: "The owner's brother lives in Hamburg"
    replaces: false
  - stored: "The owner has two children"
    new: "The owner is a parent of two"
    replaces: true
  - stored: "The owner drinks coffee in the morning"
    new: "The owner drinks herbal tea at night"
    replaces: false
  - stored: "The owner prefers window seats on flights"
    new: "The owner now asks for the aisle when flying"
    replaces: true
  - stored: "The owner works as a nurse"
    new: "The owner works with a nurse who is retiring"
    replaces: false
held_out:
  - stored: "The owner drives a diesel estate"
    new: "The owner no longer owns a car"
    replaces: true
  - stored: "The owner speaks French"
    new: "The owner speaks Japanese"
    replaces: false
  - stored: "The owner uses an iPhone as their only phone"
    new: "The owner has switched to an Android phone"
    replaces: true
  - stored: "The owner has a work laptop that runs Windows"
    new: "The owner has a personal laptop that runs Linux"
    replaces: false
  - stored: "The owner is studying for a law degree"
    new: "The owner has graduated in law"
    replaces: true
  - stored: "The owner takes tablets for blood pressure"
    new: "The owner takes vitamin D in winter"
    replaces: false
  - stored: "The owner smokes"
    new: "The owner gave up cigarettes last year"
    replaces: true
  - stored: "The owner's daughter is at university"
    new: "The owner's son is at secondary school"
    replaces: false
  - stored: "The owner rents their home"
    new: "The owner has bought the house they live in"
    replaces: true
  - stored: "The owner is afraid of heights"
    new: "The owner is afraid of wasps"
    replaces: false
  - stored: "The owner's favourite colour is green"
    new: "The owner likes purple best of all colours"
    replaces: true
  - stored: "The owner lives in Toronto"
    new: "The owner is spending next week in Denver"
    replaces: false
  - stored: "The owner does not drink alcohol"
    new: "The owner is teetotal"
    replaces: true
  - stored: "The owner supports the local rugby club"
    new: "The owner supports a hospice with a monthly donation"
    replaces: false
  - stored: "The owner cycles to work"
    new: "The owner commutes by bike"
    replaces: true
  - stored: "The owner swims on Monday mornings"
    new: "The owner's partner swims on Friday mornings"
    replaces: false
  - stored: "The owner's team meeting is on Mondays at 10"
    new: "The owner's team meeting has moved to Wednesday afternoons"
    replaces: true
  - stored: "The owner likes Thai food"
    new: "The owner likes Ethiopian food"
    replaces: false
  - stored: "The owner has one grandchild"
    new: "The owner has just welcomed a second grandchild"
    replaces: true
  - stored: "The owner grows tomatoes"
    new: "The owner dislikes tomato juice"
    replaces: false
  - stored: "The owner works night shifts"
    new: "The owner works only days now"
    replaces: true
  - stored: "The owner's birthday is in March"
    new: "The owner's wedding anniversary is in September"
    replaces: false
  - stored: "The owner's mother lives alone"
    new: "The owner's mother has moved into a care home"
    replaces: true
  - stored: "The owner is saving for a new kitchen"
    new: "The owner is saving for retirement"
    replaces: false
  - stored: "The owner is left-handed"
    new: "The owner writes with their left hand"
    replaces: true
  - stored: "The owner wears glasses for reading"
    new: "The owner wears a hearing aid"
    replaces: false
  - stored: "The owner is training for a marathon"
    new: "The owner has given up running"
    replaces: true
  - stored: "The owner reads science fiction"
    new: "The owner is writing a crime novel"
    replaces: false
  - stored: "The owner is a head teacher"
    new: "The owner has retired"
    replaces: true
  - stored: "The owner has a savings account at a credit union"
    new: "The owner has a mortgage with a building society"
    replaces: false
