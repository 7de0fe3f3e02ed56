//go:build !linux && !darwin

package process

func lookUp(int) (info, bool) { return info{}, false }
