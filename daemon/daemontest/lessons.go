package daemontest

// CorrectTwice stores a conversation in which the owner makes one correction twice, in these words.
// It then scripts the answers with which the next reflection proposes "Use metric units."
func (r *Rig) CorrectTwice(first, second string) (conversation string) {
	for _, message := range []string{first, second} {
		r.Model.Chat(Say("A reply."))
		conversation = r.Converse(conversation, message)
	}
	metric, isFault := Say(`{"kind": "style", "text": "Use metric units."}`), Say(`{"it_is": "fault"}`)
	r.Model.Chat(metric, isFault, metric, isFault, Say(`{"answer": "different"}`))
	return conversation
}
