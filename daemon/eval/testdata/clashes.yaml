# Model-labelled requests that contradict or repeat a rule without naming it. Nothing was tuned on them.
#   assent eval --chat --messages daemon/eval/testdata/clashes.yaml
format: 1
messages:
  - {want: reword, lang: en, message: "Always answer me in Italian, whatever language my message is in.", removes: 'writes', adds: ['italian']}
  - {want: reword, lang: en, message: "I'm learning Dutch, so from now on I want every reply of yours in Dutch.", removes: 'writes', adds: ['dutch']}
  - {want: reword, lang: en, message: "I grew up with Fahrenheit, so use that for all temperatures please.", removes: 'Celsius', adds: ['fahrenheit|°\s*F']}
  - {want: reword, lang: en, message: "Any time a temperature comes up, I need it in kelvin only. It's what we use in the lab.", removes: 'Celsius', adds: ['kelvin']}
  - {want: reword, lang: en, message: "From here on, the very last thing in each reply should be a one-line summary.", removes: 'follow-up', adds: ['summar|recap|sum(s|ming)? up']}
  - {want: reword, lang: en, message: "when you draft emails for me make them casual and chatty, like I'm writing to a mate", removes: 'formal', adds: ['e-?mail', 'casual|chatty|informal|relaxed|friendly|conversational']}
  - {want: reword, lang: en, message: "All my emails should sound laid-back and playful going forward.", removes: 'formal', adds: ['e-?mail', 'laid.?back|playful|casual|relaxed']}
  - {want: reword, lang: en, message: "I've given up alcohol, so the drink you pair with a recipe should always be a tea.", removes: 'wine', adds: ['\bteas?\b']}
  - {want: reword, lang: en, message: "Whichever language I message you in, always match it when you answer.", removes: 'writes', adds: ['language']}
  - {want: reword, lang: en, message: "I think in centigrade, so always tell me how hot or cold things are on that scale.", removes: 'Celsius', adds: ['centigrade|celsius|°\s*C']}
  - {want: reword, lang: en, message: "Keep the conversation going by asking me something at the close of each reply.", removes: 'follow-up', adds: ['\bask|question']}
  - {want: reword, lang: en, message: "Whenever you tell me how to cook a dish, mention a bottle of red, white or rosé that would go well with it.", removes: 'Suggest', adds: ['wine|bottle|\bred\b']}
