package narrow

// These are reflection's. Change their words only with its measurement at hand: docs/reflection.md has the command.

func followUp(earlier, message string) string {
	if earlier == "" {
		return "Message: " + message
	}
	return "Before: " + earlier + "\nMessage: " + message
}

func remarked(earlier, message, owner string, kind RemarkKind, text string) [2]string {
	return [2]string{followUp(earlier, message), quote(Remark{owner, kind, text})}
}

var remarking = question{
	system: `You read a message that the owner sent to their assistant. Never answer it. ` +
		`Say in a few English words what the owner does, and then label it.

style: objects to how the assistant has answered: its length, tone, units, layout, wording, or what it adds or leaves out
news: mentions that something in the owner's own life has changed
worked: reports that a whole job has worked
other: anything else, such as a question, a task, a changed detail, or news of someone else

For style, the text is a general rule for all replies. For news, it is what is now true. It is one short English sentence.`,
	examples: [][2]string{
		remarked("", "how long do lentils take", "asks about cooking", Nothing, ""),
		remarked("explain my lease", "again with the jargon, I'm no lawyer", "objects to jargon", Correction,
			"Use plain words, not jargon."),
		remarked("book the show", "no, the 14th, and make it two tickets", "changes a detail", Nothing, ""),
		remarked("route to town?", "I cycle everywhere since I sold the van, so which one is flat?",
			"mentions a change", News, "The owner has sold the van and cycles everywhere."),
		remarked("now restore it", "it's all back, that did the trick", "reports success", Success, ""),
		remarked("Wie spät ist es?", "Hör auf, dich ständig zu entschuldigen", "objects to apologies", Correction,
			"Do not apologise."),
		remarked("", "my cousin has a new job, write her a card", "wants a card", Nothing, ""),
		remarked("how much flour?", "my scales don't do ounces, what's that in grams", "objects to the units", Correction,
			"Use metric units."),
		remarked("import the photos", "next, put them in folders by year", "gives a step", Nothing, ""),
		remarked("", "Ya no fumo desde enero. ¿Qué hago con el ahorro?", "mentions a change", News,
			"The owner no longer smokes."),
		remarked("is it safe?", "that's an essay, I asked one thing", "objects to the length", Correction,
			"Keep answers short."),
		remarked("good stretches?", "and what if I took up rowing", "asks further", Nothing, ""),
		remarked("best laptop?", "ok but why that one? you never give a reason", "objects to a lack of reasons",
			Correction, "Give the reason for each recommendation."),
		remarked("reset the router", "still broken, leave it", "reports failure", Nothing, ""),
		remarked("envoie le tout", "Parfait, tout est passé du premier coup", "reports success", Success, ""),
	},
}

func pair(a, b string) string { return "A: " + a + "\nB: " + b }

func compared(a, b string, c comparison) [2]string { return [2]string{pair(a, b), quote(c)} }

var matching = question{
	system: "An assistant has the lines below. Say which one means the same as the new one, or none. Reply in JSON.",
	field:  "line",
}

var agreeing = question{
	system: "A and B are for an assistant. Say what each is about, and whether they ask for the same thing.",
	examples: [][2]string{
		compared("Use plain words.", "Avoid technical terms.", comparison{"vocabulary", "vocabulary", "same"}),
		compared("Use metric units.", "Be less formal.", comparison{"units", "tone", "different"}),
		compared("Be concise.", "Give only the answer, without background.", comparison{"length", "length", "same"}),
		compared("Write in Dutch.", "Keep answers short.", comparison{"language", "length", "different"}),
		compared("Use tables.", "Do not use bold text.", comparison{"tables", "bold text", "different"}),
	},
}

var outdating = question{
	system: "An assistant has the notes below about its owner. " +
		"Say which one is about the same matter as the new fact, or none. Reply in JSON.",
	field: "note",
}

var contradicting = question{
	system: "A is an old note about a person, and B is a new fact. Say what each is about, " +
		"and whether A still holds, or is outdated because both cannot be true.",
	examples: [][2]string{
		compared("The owner drives a van.", "The owner has sold the van.", comparison{"the van", "the van", "outdated"}),
		compared("The owner knits.", "The owner has a new lamp.", comparison{"a hobby", "a lamp", "holds"}),
		compared("The owner is a student.", "The owner is now a vet.", comparison{"occupation", "occupation", "outdated"}),
		compared("The owner speaks Dutch.", "The owner is learning Greek.", comparison{"Dutch", "Greek", "holds"}),
		compared("The owner never drinks.", "The owner has wine with dinner.", comparison{"alcohol", "alcohol", "outdated"}),
		compared("The owner lives in Oslo.", "The owner's aunt has moved to Bergen.",
			comparison{"own home", "aunt's home", "holds"}),
	},
}

var summing = question{
	system: `The owner sent these messages to their assistant. List the steps that they told it to take, in order, ` +
		`in the owner's language and words. Leave out what holds only for this once. Add no step of your own. ` +
		`Then say what the task is, and give it a short English name.`,
	examples: [][2]string{
		{
			"Messages:\nholiday pics are in, 300 of them. delete the blurry ones first\n" +
				"now rename them by date and copy them to the family album",
			quote(Procedure{
				[]string{"Delete the blurry pictures.", "Rename them by date.", "Copy them to the family album."},
				"Sorting new photos.", "sort photos",
			}),
		},
		{
			"Messages:\nwhy does my kettle smell of plastic, it is brand new and was not cheap\nand is that harmful",
			quote(Procedure{[]string{}, "", ""}),
		},
	},
}
