package narrow

import (
	"regexp"
	"slices"
	"strings"

	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/texts"
)

// A question is the fixed part of a request: its system prompt and examples. A local server can cache it. Measure any
// change to a question's words with `assent eval --chat`.
type question struct {
	system    string
	field     string                // the JSON key of the answer, if the answer is one word
	maxTokens int                   // the limit for an answer that has no schema
	enough    func() *regexp.Regexp // stops an answer that has no schema as soon as it matches; may be nil
	examples  [][2]string           // pairs of an input and its answer
}

func (q question) request(input, schema string) llm.Request {
	examples := slices.Clone(q.examples)
	for i := range examples {
		if q.field != "" {
			examples[i][1] = texts.JSON(map[string]string{q.field: examples[i][1]})
		}
	}
	return llm.Request{
		System: q.system, Messages: llm.AfterExamples(examples, input), Schema: schema,
		MaxTokens: 200, ThinkTokens: 4096, NoReasoning: true,
	}
}

// WarmUpRequests returns the start of each common question, the commonest first, for a server to cache.
func WarmUpRequests() []llm.Request {
	return []llm.Request{
		quickLabelQuestion.request(`"`, ""), scopeQuestion.request(`"`, ""), labelQuestion.request("Message:", ""),
		overrideQuestion.request("A:", ""),
	}
}

const (
	anyText  = `{"type":"string"}`
	fewWords = `{"type":"string","maxLength":80}`
)

func oneOf(words ...string) string { return `{"type":"string","enum":` + texts.JSON(words) + `}` }

// object returns the JSON schema of an object, from pairs of a field's name and its schema. A model writes the fields
// in this order.
func object(pairs ...string) string {
	var names, fields []string
	for i := 0; i < len(pairs); i += 2 {
		names, fields = append(names, pairs[i]), append(fields, texts.JSON(pairs[i])+":"+pairs[i+1])
	}
	return `{"type":"object","properties":{` + strings.Join(fields, ",") +
		`},"required":` + texts.JSON(names) + `,"additionalProperties":false}`
}

func labelled(message, owner, kind, text string) [2]string {
	return [2]string{"Message: " + message, texts.JSON(label{Owner: owner, Kind: kind, Text: text})}
}

// labelQuestion has the model first say what the owner does. Asked for the label alone, it goes by
// single words, and takes "I'll never forget that trip" for something to remember.
//
//nolint:lll // the prompt was measured as it is
var labelQuestion = question{
	system: `You read a message that the owner sent to their assistant. Never answer it. Say in a few English words what the owner does, and then label it.

For now only:
chat: asks a question, wants something done once, or makes a remark

Lasting, for all later conversations:
rule: orders how the assistant must behave, or ends or changes one of its habits
save: asks to save a fact about the owner's life
erase: asks to erase a saved fact
configure: gives a value for the model's temperature, max tokens, max steps or name

A lasting label comes with the text of the rule or fact, as one short sentence in English.`,
	examples: [][2]string{
		labelled("Always give distances in miles, please.", "sets a standing rule", rule, "Give distances in miles."),
		labelled("Why does bread always go stale?", "asks about bread", "chat", ""),
		labelled("Note that I'm allergic to cats", "gives a fact to keep", save, "The owner is allergic to cats."),
		labelled("Résume ça en deux lignes, juste cette fois.", "wants one summary", "chat", ""),
		labelled("Deja de hacer chistes.", "ends a habit", rule, "Do not make jokes."),
		labelled("Do you remember my name?", "asks what I know", "chat", ""),
		labelled("Wenn ich nach Büchern frage, nenne künftig auch das Jahr.",
			"sets a standing rule", rule, "When asked about books, give the year."),
		labelled("Forget it, just list five rivers.", "wants one list", "chat", ""),
		labelled("Apaga o que sabes sobre o meu carro.", "wants a fact erased", erase, "The owner has a car."),
		labelled("I want my plans weekly now, not daily", "changes a habit", rule, "Make plans weekly."),
		labelled("Search your files for the word tax", "wants a file search", "chat", ""),
		labelled("Address me as Doctor.", "sets a standing rule", rule, "Address the owner as Doctor."),
		labelled("Could you be a bit more blunt with me in future?", "sets a standing rule", rule, "Be more blunt."),
		labelled("Nunca me lembro das datas. Alguma dica?", "asks for advice", "chat", ""),
		labelled("Remember to greet me in Welsh each time", "sets a standing rule", rule, "Greet the owner in Welsh."),
		labelled("No, stop, not like that. Shorter.", "corrects one reply", "chat", ""),
		labelled("I'll never forget my first bike, what a machine", "makes small talk", "chat", ""),
		labelled("I was in Oslo last week", "makes small talk", "chat", ""),
		labelled("I like tables best, make them the default", "sets a standing rule", rule, "Use tables by default."),
		labelled("Forget that I play golf, I quit", "wants a fact erased", erase, "The owner plays golf."),
		labelled("max steps 12 please", "sets a number", "configure", ""),
	},
}

var eraseQuestion = question{
	system: "An assistant has the notes below. " +
		"Say which one its owner's message asks it to erase, or none. Reply in JSON.",
	field: "note",
}

var settingQuestion = question{
	system: "An assistant has the settings below. " +
		"Say which of them its owner's message changes, or none, and the new value. Reply in JSON.",
}

// simpleTools are the built-in tools that toolQuestion describes, and so the only ones that it can choose.
var simpleTools = []string{
	tools.FetchURL, tools.RunSnippet, tools.RenderPreview, tools.ReadFile, tools.ListFiles, tools.SearchFiles,
	tools.ListProposals,
}

var toolQuestion = question{
	system: "Say which tool an assistant needs for its owner's message:\n" +
		tools.FetchURL + ": read a link\n" +
		tools.RunSnippet + ": run a program, when asked to run it\n" +
		tools.RenderPreview + ": show a drawing or a web page\n" +
		tools.ReadFile + ", " + tools.ListFiles + ", " + tools.SearchFiles + ": look in the assistant's own files\n" +
		tools.ListProposals + ": see the changes that it has proposed\n" +
		"none: it can simply reply",
	field: "tool",
	examples: [][2]string{
		{"Message: Write a Python class for a queue", "none"},
		{"Message: Exécute ce script bash : echo 1", tools.RunSnippet},
		{"Message: Translate good night into Dutch", "none"},
		{"Message: Busca impuestos en tus archivos", tools.SearchFiles},
		{"Message: How much is 12 percent of 80?", "none"},
	},
}

var playbookQuestion = question{
	system: "An assistant has a guide for one kind of task. Say whether its owner's message is such a task.",
	field:  "fits",
	examples: [][2]string{
		{"Guide: travel: Planning trips.\nMessage: Plan three days in Oslo", "yes"},
		{"Guide: travel: Planning trips.\nMessage: What is a tripod?", "no"},
	},
}

func timed(message string, t timing) [2]string {
	return [2]string{"Message: " + message, texts.JSON(t)}
}

var scheduleQuestion = question{
	system: `You read a message that the owner sent to their assistant. Never answer it. ` +
		`Say in a few English words what the owner does, and whether the assistant must act by itself at a later time.

once: on one day, at a time of day
delay: once, after some time
repeat: on some days, at a time of day
interval: every few minutes or hours
cancel: it must stop a reminder or a regular task
none: anything else, such as a question, a remark, a fact, or how to reply

A time has 24 hours. A date is MM-DD. The task is what the assistant does then, in English, without the time.`,
	examples: [][2]string{
		timed("remind me on friday at 3 to ring the vet", timing{
			Owner: "wants a reminder", Kind: "once", Day: "friday", Time: "15:00", Task: "Remind me to ring the vet.",
		}),
		timed("I get up at six every day, is that healthy?", timing{Owner: "asks about sleep", Kind: "none"}),
		timed("Todos los lunes y jueves a las ocho y media, dame una receta", timing{
			Owner: "wants a regular task", Kind: "repeat", Days: []string{"monday", "thursday"}, Time: "08:30",
			Task: "Give me a recipe.",
		}),
		timed("Remind me what a gerund is", timing{Owner: "asks about grammar", Kind: "none"}),
		timed("Erinnere mich in einer halben Stunde an den Ofen", timing{
			Owner: "wants a reminder", Kind: "delay", Amount: 30, Unit: "minutes", Task: "Remind me of the oven.",
		}),
		timed("Note that my shift starts at 7am on weekdays", timing{Owner: "gives a fact to keep", Kind: "none"}),
		timed("On weekdays at noon, give me a riddle", timing{
			Owner: "wants a regular task", Kind: "repeat", Days: []string{"weekdays"}, Time: "12:00",
			Task: "Give me a riddle.",
		}),
		timed("No more watering reminders please", timing{Owner: "ends a reminder", Kind: "cancel"}),
		timed("Each evening ask me how the day went", timing{
			Owner: "wants a regular task", Kind: "repeat", Days: []string{"daily"}, Time: "19:00",
			Task: "Ask me how the day went.",
		}),
		timed("Make me a plan for every evening of the holiday", timing{Owner: "wants a plan now", Kind: "none"}),
		timed("Write an invitation for tomorrow at 5pm", timing{Owner: "wants a text now", Kind: "none"}),
		timed("Rappelle-moi le 3 mars de payer l'assurance", timing{
			Owner: "wants a reminder", Kind: "once", Day: "03-03", Time: "09:00",
			Task: "Remind me to pay the insurance.",
		}),
		timed("Always remind me of the risks when I ask about shares",
			timing{Owner: "sets how to reply", Kind: "none"}),
	},
}

const mcpToolPrompt = "An assistant has the tools below. Say which one it must call next to do what its owner's " +
	"message asks, or none if it needs no tool.\n"

var enoughQuestion = question{
	system: "An assistant has called tools for its owner's message. Say whether the results have all that it needs " +
		"to reply. Names of files or folders are not their content.",
	field: "enough",
	examples: [][2]string{
		{"Message: What did I write about Rome?\n\nAlready called: list {}\nResult: rome.md, tax.md", "no"},
		{"Message: Will it rain?\n\nAlready called: forecast {}\nResult: Showers from noon.", "yes"},
		{"Message: Sum up my diary\n\nAlready called: folders {}\nResult: /home/me/diary", "no"},
		{"Message: Which lists do I have?\n\nAlready called: list {}\nResult: books.md, films.md", "yes"},
		{"Message: Read my plan\n\nAlready called: read {\"path\":\"plan\"}\nResult: Error: no such file", "no"},
		{"Message: When is the party?\n\nAlready called: read {\"path\":\"a.md\"}\nResult: Party on 4 May", "yes"},
	},
}
