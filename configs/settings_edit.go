package configs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// EditSettings returns the text of assent.yaml with each dotted key set to its value. A nested map stands for
// its dotted keys, and nil for the default. It is for the gate to check that a key may change and its value loads.
func EditSettings(text string, changes map[string]any) (string, error) {
	flat := map[string]any{}
	if err := flatten(flat, "", changes); err != nil {
		return "", err
	}
	for _, key := range slices.Sorted(maps.Keys(flat)) {
		var err error
		if text, err = setKey(text, key, flat[key], isSection); err != nil {
			return "", err
		}
	}
	return text, nil
}

// ChangedKeys lists the settings that [EditSettings] would set.
func ChangedKeys(changes map[string]any) ([]string, error) {
	flat := map[string]any{}
	err := flatten(flat, "", changes)
	return slices.Sorted(maps.Keys(flat)), err
}

// ValuesIn returns the values that the text of an assent.yaml sets, by dotted key, with the types that YAML gives.
func ValuesIn(text string) (map[string]any, error) {
	nested, flat := map[string]any{}, map[string]any{}
	if strings.Count(text, ":") > 5000 { // the library takes quadratic time over very many keys
		return nil, errors.New("it has too many keys")
	} else if err := yaml.Unmarshal([]byte(text), &nested); err != nil {
		return nil, err
	}
	isUnset := func(_ string, value any) bool { return value == nil }
	maps.DeleteFunc(nested, isUnset)
	err := flatten(flat, "", nested)
	maps.DeleteFunc(flat, isUnset)
	return flat, err
}

func flatten(into map[string]any, prefix string, changes map[string]any) error {
	for key, value := range changes {
		name := prefix + strings.ToLower(strings.TrimSpace(key))
		nested, isMap := value.(map[string]any)
		_, twice := into[name]
		switch {
		case isSection(name) && isMap:
			if err := flatten(into, name+".", nested); err != nil {
				return err
			}
		case isSection(name):
			return fmt.Errorf("%s is a section; name one of its keys: %s", name, strings.Join(sectionKeys(name), ", "))
		case !isSetting(name):
			return unknownKey(name)
		case twice:
			return fmt.Errorf("%s is given twice; keep one of the two", name)
		default:
			into[name] = value
		}
	}
	return nil
}

// fields returns an endpoint's fields by their keys under model.
func (e *Endpoint) fields() map[string]*string {
	return map[string]*string{
		"model.provider": &e.Provider, "model.base_url": &e.BaseURL,
		"model.api_key_env": &e.APIKeyEnv, "model.name": &e.Name,
	}
}

// AsChanges returns the changes for [EditSettings] that make e the chat's model. Empty fields unset their keys.
func (e Endpoint) AsChanges() map[string]any {
	changes := map[string]any{}
	for key, field := range e.fields() {
		changes[key] = nil
		if *field != "" {
			changes[key] = *field
		}
	}
	return changes
}

// ParseEndpoint validates and normalizes an endpoint's fields, as if they were loaded from the section model.
func ParseEndpoint(e Endpoint) (Endpoint, error) {
	fields := e.fields()
	for _, row := range settings {
		if field := fields[row.key]; field != nil && *field != "" {
			parsed, err := row.parse(*field)
			if err != nil {
				return e, fmt.Errorf("%s %w", row.key, err)
			}
			*field = fmt.Sprint(parsed)
		}
	}
	return e, nil
}
