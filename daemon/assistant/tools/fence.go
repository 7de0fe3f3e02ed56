package tools

import (
	"encoding/json"
	"strings"

	"assent/gitops"
	"assent/runner"
	"assent/texts"
)

// The tags of the fenced blocks that a result can end with.
const (
	EditFence    = "assent-edit"
	RunFence     = "assent-run"
	PreviewFence = "assent-preview"
)

// What those blocks hold.
type (
	// An Edit is a proposal that was applied.
	Edit struct {
		ID     int         `json:"id"`
		Commit gitops.Hash `json:"commit"`
		Diff   string      `json:"diff"`
	}
	// A Run is a snippet and how it ended. For a skill's script, its code is the path and the arguments, in JSON.
	Run struct {
		Lang string `json:"lang"`
		Code string `json:"code"`
		runner.Result
	}
	// A Preview is markup for the browser.
	Preview struct {
		Lang   string `json:"lang"`
		Markup string `json:"markup"`
	}
)

// fence returns value as a fenced block that nothing inside it can close.
func fence(tag string, value any) string {
	return "```" + tag + "\n" + strings.ReplaceAll(texts.JSON(value), "`", `\u0060`) + "\n```"
}

// Unfence reads the block that ends a result, and returns the text before it.
func Unfence(content, tag string, into any) (text string, ok bool) {
	text, block, _ := strings.Cut(content, "\n\n```"+tag+"\n")
	return text, json.Unmarshal([]byte(strings.TrimSuffix(block, "```")), into) == nil
}
