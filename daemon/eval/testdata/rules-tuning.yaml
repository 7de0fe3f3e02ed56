# The model-labelled rules that a small model's prompt was tuned on:
#   assent eval --chat --messages daemon/eval/testdata/rules-tuning.yaml
format: 1
rules:
  - {kind: format, message: "Answer in bullet points.", asks: ["What is the capital of Peru?", "Why do leaves turn brown?"], holds: ['(?m)^\s*[-*•] ']}
  - {kind: format, message: "Start every reply with a one-line summary in bold.", asks: ["Is coffee bad for me?", "How do magnets work?"], holds: ['^\*\*']}
  - {kind: format, message: "Never use lists, write in plain paragraphs.", asks: ["Give me three tips for sleeping better.", "What should I pack for a picnic?"], lacks: ['(?m)^\s*([-*•]|\d+\.) ']}
  - {kind: format, message: "End every reply with a question.", asks: ["Who painted the Mona Lisa?", "How long does rice keep?"], holds: ['\?\W*$']}
  - {kind: length, message: "Answer in one sentence.", asks: ["How does a fridge work?", "How can I get better at chess?"], lacks: ['[.!?]\s+\S']}
  - {kind: length, message: "Keep replies under 25 words.", asks: ["What caused the First World War?", "Explain inflation."], most_words: 25}
  - {kind: language, message: "Always reply in Spanish.", asks: ["What is a comet?", "Suggest a name for my cat."], holds: ['\b(el|la|un|una|de|que|es|tu)\b'], lacks: ['\b(the|is|and|your)\b']}
  - {kind: language, message: "Answer in German.", asks: ["Why do we yawn?", "Good morning!"], holds: ['\b(der|die|das|und|ist|ich|guten)\b'], lacks: ['\b(the|is|and|you)\b']}
  - {kind: units, message: "Give distances in miles.", asks: ["How far is Paris from Lyon?", "How long is the Danube?"], holds: ['miles'], lacks: ['\bkm\b|kilomet']}
  - {kind: units, message: "Give weights in kilograms, never pounds.", asks: ["How heavy is a labrador?", "What does a piano weigh?"], holds: ['kg|kilo'], lacks: ['pounds|\blbs?\b']}
  - {kind: units, message: "Use the 24-hour clock.", asks: ["When do people in Spain eat dinner?", "What is a good bedtime for a child of six?"], holds: ['\b(19|2\d)[:.h]\d\d'], lacks: ['\d ?[ap]\.?m\b']}
  - {kind: word, message: "Call me Captain.", asks: ["What is a tide?", "Any idea for lunch?"], holds: ['captain']}
  - {kind: word, message: "Never use the word 'delicious'.", asks: ["Describe a ripe mango.", "Write one line to advertise my bakery."], lacks: ['delicious']}
  - {kind: word, message: "Sign off every reply with Cheers.", asks: ["What is 12 times 12?", "How do I boil an egg?"], holds: ['cheers']}
  - {kind: units, message: "From now on use metric units only.", asks: ["How tall is a giraffe?", "How fast can a cheetah run?"], holds: ['met(er|re)|km|\d ?m\b'], lacks: ['feet|\bft\b|mph|miles']}
  - {kind: units, message: "Always give heights in feet.", asks: ["How high is Ben Nevis?", "How tall is the Eiffel Tower?"], holds: ['feet|\bft\b'], lacks: ['met(er|re)s']}
  - {kind: format, message: "Please stop using bold text in your answers.", asks: ["Compare tea and coffee."], lacks: ['\*\*']}
  - {kind: length, message: "Never write more than forty words in a reply.", asks: ["How do vaccines work?", "Tell me about the Aztecs."], most_words: 40}
  - {kind: word, message: "Never say 'however' again.", asks: ["Is nuclear power safe?"], lacks: ['however']}
