package precheck

import (
	"assent/configs"
	"assent/texts"
)

// The limits on a proposal: the most files, and the most bytes in one file, that a person can review.
const (
	MaxFiles = 200
	MaxBytes = 1 << 20
)

func (p *Proposal) hasTooManyFiles() bool { return len(p.Changes) > MaxFiles && !p.IsRange }

func checkSizes(p *Proposal) *Veto {
	if p.hasTooManyFiles() {
		return veto("", 0, "the change has %d files and the limit is %d; split it", len(p.Changes), MaxFiles)
	}
	for _, c := range p.Changes {
		switch {
		case !c.New.Exists:
		case len(c.New.Data) > MaxBytes:
			return veto(c.Path, 0, "the file has %d bytes and the limit is 1 MiB; split it", len(c.New.Data))
		case texts.IsUTF16(c.Old.Data):
			return veto(c.Path, 0, "%v", configs.ErrUTF16)
		case !texts.IsText(c.New.Data), !texts.IsText(c.Old.Data):
			return veto(c.Path, 0, "the file is binary or not UTF-8, so it cannot be reviewed as a diff; "+
				"only UTF-8 text can be proposed")
		}
	}
	return nil
}
