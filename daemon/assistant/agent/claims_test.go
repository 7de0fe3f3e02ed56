package agent

import "testing"

func TestAClaimOfALastingChangeIsToldFromOtherTalk(t *testing.T) {
	for reply, want := range map[string]bool{
		// The first two are granite-3.3-2b's own.
		"Understood. I will respond to your queries in bullet points from now on.": true,
		"The playbook `main` has been updated to use bullet points.":               true,
		"I’ve replaced the instruction.":                                           true,
		"Sure, I'll remember that.":                                                true,
		"Ab jetzt antworte ich in Stichpunkten.":                                   true,
		"A partir de ahora, responderé con viñetas.":                               true,
		"我已经更新了设置。":                                                                true,
		"I have updated your essay.":                                               false,
		"Remember to pack sunscreen from now on.":                                  false,
		"The rules of chess have changed little.":                                  false,
	} {
		if claimsAChange().MatchString(reply) != want {
			t.Errorf("%q is not %v", reply, want)
		}
	}
}
