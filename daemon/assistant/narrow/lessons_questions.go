package narrow

// These questions find lessons, and memories that are out of date. Measure any change to their words:
// docs/reflection.md and docs/memory.md have the commands.

// messageInput formats a message for a question, after the previous message if there is one.
func messageInput(earlier, message string) string {
	if earlier == "" {
		return "Message: " + message
	}
	return "Before: " + earlier + "\nMessage: " + message
}

func remarked(earlier, message, owner string, kind RemarkKind, text string) [2]string {
	return example(messageInput(earlier, message), Remark{owner, kind, text})
}

var remarkQuestion = question{
	system: `You read a message that the owner sent to their assistant. Never answer it. ` +
		`Say in a few English words what the owner does, and then label it.

style: objects to how the assistant has answered: its length, tone, units, layout, wording, ` +
		`or what it adds or leaves out
worked: reports that a whole job has worked
other: anything else, such as a question, a task, a changed detail, or news

For style, the text is a general rule for all replies, in one short English sentence.`,
	examples: [][2]string{
		remarked("", "how long do lentils take", "asks about cooking", Nothing, ""),
		remarked("explain my lease", "again with the jargon, I'm no lawyer", "objects to jargon", Correction,
			"Use plain words, not jargon."),
		remarked("book the show", "no, the 14th, and make it two tickets", "changes a detail", Nothing, ""),
		remarked("route to town?", "I cycle everywhere since I sold the van, so which one is flat?",
			"asks further", Nothing, ""),
		remarked("now restore it", "it's all back, that did the trick", "reports success", Success, ""),
		remarked("Wie spät ist es?", "Hör auf, dich ständig zu entschuldigen", "objects to apologies", Correction,
			"Do not apologise."),
		remarked("", "my cousin has a new job, write her a card", "wants a card", Nothing, ""),
		remarked("how much flour?", "my scales don't do ounces, what's that in grams",
			"objects to the units", Correction, "Use metric units."),
		remarked("import the photos", "next, put them in folders by year", "gives a step", Nothing, ""),
		remarked("is it safe?", "that's an essay, I asked one thing", "objects to the length", Correction,
			"Keep answers short."),
		remarked("good stretches?", "and what if I took up rowing", "asks further", Nothing, ""),
		remarked("best laptop?", "ok but why that one? you never give a reason", "objects to a lack of reasons",
			Correction, "Give the reason for each recommendation."),
		remarked("reset the router", "still broken, leave it", "reports failure", Nothing, ""),
		remarked("envoie le tout", "Parfait, tout est passé du premier coup", "reports success", Success, ""),
	},
}

var faultQuestion = question{
	system: `The owner sent this message to their assistant. Label it.

fault: any part of it finds fault with the form of the assistant's answer, or wants it in another form
question: it only asks for more
remark: it is only a comment`,
	field: "it_is",
	examples: [][2]string{
		{"Message: and how much would that cost", "question"},
		{"Message: that's an essay, I asked one thing", "fault"},
		{"Message: meh. maybe another day", "remark"},
		{"Message: what's with all the bold text", "fault"},
		{"Message: which one is quicker", "question"},
		{"Message: no idea what 3 pints is, how many litres?", "fault"},
		{"Message: never mind, I'll ask my sister", "remark"},
		{"Message: too wordy, only the date", "fault"},
		{"Message: ugh, figures", "remark"},
		{"Message: as a table please", "fault"},
		{"Message: why is that", "question"},
		{"Message: kinda cold haha", "fault"},
		{"Message: oh well", "remark"},
		{"Message: Hör auf, dich zu entschuldigen", "fault"},
	},
}

var factQuestion = question{
	system: "The owner sent this message to their assistant. If it mentions, even in passing, where the owner now " +
		"lives or works, what they now own or eat, or another lasting fact of their own life, " +
		"write that fact in one short English sentence. Otherwise write none.",
	field: "fact",
	examples: [][2]string{
		{"Message: how long do lentils take, and do I need to soak them first", "none"},
		{"Message: I cycle everywhere since I sold the van, so which route is flat?", "The owner has sold the van."},
		{"Message: my cousin has a new job in Graz, write her a card", "none"},
		{"Message: Ya no fumo desde enero. ¿Qué hago con el ahorro?", "The owner no longer smokes."},
		{"Message: what if I took up rowing, would that be enough exercise", "none"},
		{
			"Message: nah, I teach chemistry now that I've left the lab. got a harder quiz?",
			"The owner has left the lab and teaches chemistry.",
		},
		{"Message: next, put my photos in folders by year and delete the blurry ones", "none"},
		{
			"Message: we're still finding our way around Cork after the move, where's good for lunch",
			"The owner lives in Cork.",
		},
	},
}

func pair(a, b string) string { return "A: " + a + "\nB: " + b }

func picked(lines, text, topic, line string) [2]string {
	return example(lines+"\n\nNew: "+text, choice{topic, line})
}

var duplicateQuestion = question{
	system: "An assistant has the lines below. Say what the new one is about, " +
		"and then which line is about that too, or none.",
	examples: [][2]string{
		picked("Write in Dutch.\nUse plain words.\nUse tables.", "Avoid technical terms.",
			"vocabulary", "Use plain words."),
		picked("Be concise.\nDo not apologise.", "Use metric units.", "units", "none"),
		picked("Be less formal.\nGive reasons.\nBe concise.", "Leave out the background.", "length", "Be concise."),
	},
}

var sameQuestion = question{
	system: "A and B are for an assistant. Say what each is about, and whether they ask for the same thing.",
	examples: [][2]string{
		example(pair("Use plain words.", "Avoid technical terms."), comparison{"vocabulary", "vocabulary", "same"}),
		example(pair("Use metric units.", "Be less formal."), comparison{"units", "tone", "different"}),
		example(pair("Be concise.", "Give only the answer, without background."),
			comparison{"length", "length", "same"}),
		example(pair("Write in Dutch.", "Keep answers short."), comparison{"language", "length", "different"}),
		example(pair("Suggest a wine.", "Never suggest wine."), comparison{"more wine", "no wine", "different"}),
		example(pair("Use tables.", "Do not use bold text."), comparison{"tables", "bold text", "different"}),
	},
}

var outdatedQuestion = question{
	system: "An assistant has the notes below about its owner. Say what the new fact is about, " +
		"and then which note is about that too, or none.",
	examples: [][2]string{
		picked("The owner knits\nThe owner is a student\nThe owner has a parrot", "The owner is now a vet.",
			"occupation", "The owner is a student"),
		picked("The owner never drinks\nThe owner speaks Dutch", "The owner has a new lamp.", "furniture", "none"),
		picked("The owner likes jazz\nThe owner's aunt lives in Oslo\n"+
			"The owner is left-handed\nThe owner rents in Cork",
			"The owner has settled in Galway.", "where the owner lives", "The owner rents in Cork"),
	},
}

var contradictQuestion = question{
	system: "A is an old note about a person, and B is a new fact. " +
		"Say whether B contradicts A, repeats A, is compatible with A, or is unrelated to A.",
	field: "answer",
	examples: [][2]string{
		{pair("The owner drives a van.", "The owner has sold the van."), "contradicts"},
		{pair("The owner knits.", "The owner has a new lamp."), "unrelated"},
		{pair("The owner is a student.", "The owner is now a vet."), "contradicts"},
		{pair("The owner speaks Dutch.", "The owner is learning Greek."), "compatible"},
		{pair("The owner never drinks.", "The owner has wine with dinner."), "contradicts"},
		{pair("The owner lives in Oslo.", "The owner's aunt has moved to Bergen."), "unrelated"},
		{pair("The owner is fond of jazz.", "The owner loves jazz music."), "repeats"},
		{pair("The owner has a boat.", "The owner has a bike."), "compatible"},
		{pair("The owner rents in Cork.", "The owner lives in Galway."), "contradicts"},
		{pair("The owner cannot swim.", "The owner never learned to swim."), "repeats"},
	},
}

var procedureQuestion = question{
	system: `The owner sent these messages to their assistant. List the steps that they told it to take, in order, ` +
		`in the owner's language and words. Leave out what holds only for this once. Add no step of your own. ` +
		`Then say what the task is, and give it a short English name.`,
	examples: [][2]string{
		example("Messages:\nholiday pics are in, 300 of them. delete the blurry ones first\n"+
			"now rename them by date and copy them to the family album",
			Procedure{
				[]string{"Delete the blurry pictures.", "Rename them by date.", "Copy them to the family album."},
				"Sorting new photos.", "sort photos",
			}),
		example("Messages:\nwhy does my kettle smell of plastic, it is brand new and was not cheap\n"+
			"and is that harmful",
			Procedure{[]string{}, "", ""}),
		example("Messages:\nsalgo el lunes. mira el tiempo que hará allí y haz la lista de ropa\nluego pon una alarma",
			Procedure{
				[]string{"Mira el tiempo que hará allí.", "Haz la lista de ropa.", "Pon una alarma."},
				"Preparar un viaje.", "prepare trip",
			}),
		example("Messages:\nfor the club newsletter: get the scores, write a line on each match, "+
			"add next week's games\nno, leave Tuesday out",
			Procedure{
				[]string{"Get the scores.", "Write a line on each match.", "Add next week's games."},
				"Writing the club newsletter.", "club newsletter",
			}),
	},
}
