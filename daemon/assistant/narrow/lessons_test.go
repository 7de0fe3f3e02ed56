package narrow_test

import (
	"slices"
	"testing"

	"assent/daemon/assistant/narrow"
)

func TestACorrectionCountsOnlyIfASecondQuestionConfirmsIt(t *testing.T) {
	t.Parallel()
	for second, want := range map[string]narrow.Remark{
		"fault":    {Kind: narrow.Correction, Text: "Be brief."},
		"question": {Kind: narrow.Nothing},
	} {
		r := newReader(t)
		r.answers(`{"kind":"style"}`, `{"it_is":"`+second+`"}`, `{"kind":"style","text":"Be brief."}`)
		if got, err := r.ClassifyRemark(t.Context(), "Too long", "Is it safe?"); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", second, got, err)
		}
	}
}

func TestOnlyAFactAboutTheOwnerIsLearned(t *testing.T) {
	t.Parallel()
	for fact, want := range map[string]string{"The owner rows.": "The owner rows.", "Rowing is fun.": "", "none": ""} {
		r := newReader(t)
		r.answers(`{"fact":"` + fact + `"}`)
		if got, err := r.MentionedFact(t.Context(), "I row, is that fun?"); err != nil || got != want {
			t.Errorf("%s: got %q, %v", fact, got, err)
		}
	}
}

func TestADuplicateIsPickedAndThenConfirmed(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{"same": "Be concise.", "different": ""} {
		r := newReader(t)
		r.answers(`{"line":"Be concise."}`, `{"answer":"`+answer+`"}`)
		got, err := r.FindDuplicate(t.Context(), "Keep it short.", []string{"Use tables.", "Be concise."})
		if err != nil || got != want {
			t.Errorf("%s: got %q, %v", answer, got, err)
		}
	}
}

func TestAProcedureLosesTheStepsThatTheModelInvented(t *testing.T) {
	t.Parallel()
	said := []string{"delete the blurry photos first", "now rename them by date, and copy them to the family album"}
	r := newReader(t)
	r.answers(`{"task":"Photos","steps":["Delete blurry photos","Buy a camera","Rename by date","Copy to the album"]}`,
		`{"task":"Photos","steps":["Delete blurry photos","Buy a camera","Rename by date"]}`)
	for _, want := range [][]string{{"Delete blurry photos", "Rename by date", "Copy to the album"}, nil} {
		if got, err := r.ExtractProcedure(t.Context(), said); err != nil || !slices.Equal(got.Steps, want) {
			t.Errorf("got %+v, %v, want the steps %q", got, err, want)
		}
	}
}
