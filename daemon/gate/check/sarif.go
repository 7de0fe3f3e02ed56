package check

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"assent/critic/findings"
	"assent/gitops/ledger"
)

// An Annotation is a missing approval, a veto or a finding, with its file and line.
type Annotation struct {
	Level                string // error for what fails the check, and otherwise warning
	Rule, Title, Message string
	Path                 string
	Line                 int
}

// Annotations returns the missing approvals, the vetoes, and then the findings.
func (r *Report) Annotations() (all []Annotation) {
	for _, gap := range r.missingApprovals() {
		message := fmt.Sprintf("Commit %s needs a yes for this file: %s.", gap.Commit.Short(), gap.Reason)
		if len(r.Reviewers) > 0 {
			message += " A review by " + anyOf(r.Reviewers) + " gives it."
		}
		all = append(all, Annotation{"error", "approval", "approval", message, gap.Path, 1})
	}
	for _, v := range r.Verdicts {
		rule := cmp.Or(v.Rule, ledger.Critic)
		if !v.Approve { // a veto with no path is shown on the first file
			all = append(all, Annotation{"error", rule, rule, v.Reason, cmp.Or(v.Path, r.Files[0]), max(v.Line, 1)})
		}
	}
	for _, f := range r.Findings {
		a := Annotation{"warning", f.Rule, f.Severity + " (" + f.Rule + ")", f.Message, f.Path, f.Line}
		if r.isUnsignedDanger(f) {
			a.Level = "error"
		} else if f.Severity == findings.Danger && !r.awaitsReview {
			a.Title = r.HowApproved(f.Path) + " " + a.Title
		}
		all = append(all, a)
	}
	return all
}

type object = map[string]any

// SARIF returns the report in version 2.1.0 of the format that code scanning reads.
func (r *Report) SARIF() any {
	file := func(path string) object { return object{"uri": (&url.URL{Path: path}).String()} }
	results, rules, artifacts, notes := []object{}, []object{}, []object{}, []object{}
	for _, a := range r.Annotations() {
		if !slices.ContainsFunc(rules, func(rule object) bool { return rule["id"] == a.Rule }) {
			rules = append(rules, object{"id": a.Rule})
		}
		place := object{"artifactLocation": file(a.Path), "region": object{"startLine": a.Line}}
		results = append(results, object{
			"ruleId": a.Rule, "level": a.Level, "message": plainMessage(a.Message),
			"locations": []object{{"physicalLocation": place}},
		})
	}
	for _, path := range r.Files {
		artifacts = append(artifacts, object{"location": file(path), "roles": []string{"analysisTarget"}})
	}
	for _, notice := range r.Notices {
		notes = append(notes, object{"level": "warning", "message": plainMessage(notice)})
	}
	properties := object{"passed": r.Passed, "skipped": r.Skipped}
	if r.Approvals != nil {
		properties["approvals"] = r.Approvals
	}
	if r.Advice != "" {
		properties["advice"] = r.Advice
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":    object{"driver": object{"name": "assent", "rules": rules}},
			"results": results, "artifacts": artifacts,
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notes}},
			"properties":  properties,
		}},
	}
}

// plainMessage returns a SARIF message whose text cannot be read as a link.
func plainMessage(text string) object {
	return object{"text": strings.ReplaceAll(text, "](", "] (")}
}
