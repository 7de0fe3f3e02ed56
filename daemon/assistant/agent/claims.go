package agent

import (
	"regexp"
	"strings"
	"sync"
)

// claimsAChange matches a model's claim to have made a lasting change. It need not catch every claim, because front
// ends show after each turn whether anything changed.
var claimsAChange = sync.OnceValue(func() *regexp.Regexp {
	const (
		done = `(updated|changed|replaced|added|saved|stored|noted|removed|deleted|modified|` +
			`adjusted|set|recorded|proposed)`
		itself  = `(instructions?|playbook|rules?|preferences?|memory|settings?|guidelines)`
		letters = `(?-i:\pL)+` // folding the case of every letter would change nothing, and is slow to compile
	)
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\bI(['’]ve| have)?( now| just)? ` + done + `\b[^.\n]{0,60}\b` + itself + `\b`,
		`\b` + itself + `\b[^.\n]{0,40}\b(has|have) been ` + done,
		`\bI(['’]ll| will)( now| always)? (remember|keep (that|this|it) in mind|no longer)`,
		`\bI(['’]ve| have) forgotten`,
		`(from now on|going forward),? I(['’]ll| will)`,
		`\bI(['’]ll| will)\b[^.\n]{0,80}(from now on|going forward)`,
		`he actualizado|lo recordaré|(a partir de ahora|de ahora en adelante),? ` + letters + `ré`,
		`j['’]ai (mis à jour|enregistré|noté)|je m['’]en souviendrai`,
		`(désormais|dorénavant|à partir de maintenant),? je `,
		`ich habe [^.\n]{0,60}(aktualisiert|gespeichert|gemerkt)|ich merke mir`,
		`(ab (jetzt|sofort)|von nun an) ` + letters + `e ich|ich werde (ab jetzt|ab sofort|von nun an)`,
		`atualizei|vou (me )?lembrar`,
		`(a partir de agora|de agora em diante),? (vou|` + letters + `rei)`,
		`ho aggiornato|lo ricorderò|d['’]ora in (poi|avanti),? ` + letters + `rò`,
		`我已(经)?(更新|记住|保存)|我会记住|从现在(开始|起)，?我|更新しました|覚えておきます`,
	}, "|"))
})
