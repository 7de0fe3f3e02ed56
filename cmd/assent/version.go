package main

import (
	"runtime"

	"assent/daemon/upgrade"

	"github.com/spf13/cobra"
)

func (c *console) versionCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "version", Short: "Print the commit that assent was built from", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			build, compiler, platform := upgrade.Running(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH
			return c.printResult(map[string]string{"build": build, "go": compiler, "platform": platform}, func() {
				c.printf("assent build %s, %s, %s\n", build, compiler, platform)
			})
		},
	})
}
