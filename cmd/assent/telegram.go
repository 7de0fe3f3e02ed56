package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"assent/chatapi"
	"assent/chatapi/telegram"
	"assent/configs"
	"assent/daemon"
	"assent/daemon/doctor"

	"github.com/spf13/cobra"
)

func (c *console) telegramCommand() *cobra.Command {
	pair := &cobra.Command{
		Use: "pair", Short: "Print a one-time code that makes a Telegram user the owner", Args: cobra.NoArgs,
		RunE: c.inHome(mainHome, c.pair),
	}
	unpair := &cobra.Command{
		Use: "unpair", Short: "Forget the Telegram user who is the owner", Args: cobra.NoArgs,
		RunE: c.inHome(mainHome, c.unpair),
	}
	return commandGroup("telegram", "Chat and approve from your phone", "say pair or unpair", pair, unpair)
}

func (c *console) pair(ctx context.Context, d *daemon.Daemon, _ []string) error {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return err
	}
	settings := version.Config.Settings
	if settings.Role() == configs.Follower {
		return errors.New("this home follows another, and does not poll Telegram; pair the leading home")
	}
	status, err := telegram.Check(ctx, d.Home, settings)
	if err != nil {
		c.notef("warning: %v", err) // only a warning, since the daemon may have another token or network
	}
	invitation, err := telegram.Invite(ctx, d.Home, time.Now())
	if err != nil {
		return err
	}
	c.printf("%s\n", invitation.Code)
	if invitation.Bot = cmp.Or(status.Bot, invitation.Bot); invitation.Bot != "" {
		c.printf("%s\n", invitation.Link())
		c.notef("\nOpen the link and press Start, or send the code to @%s.", invitation.Bot)
	} else {
		c.notef("\nSend the code to your bot. The daemon needs the bot's token in %s.", settings.Telegram.TokenEnv)
	}
	c.notef("It works once, within %.0f minutes, and whoever uses it can approve changes.", telegram.CodeLife.Minutes())
	if _, running := chatapi.Running(ctx, d.Home); !running {
		c.notef("The bot answers once `assent serve` is running.")
	}
	return nil
}

func (c *console) unpair(ctx context.Context, d *daemon.Daemon, _ []string) error {
	wasPaired, err := telegram.Unpair(ctx, d.Home)
	if err != nil {
		return err
	}
	if wasPaired {
		c.printf("Unpaired. The bot now answers nobody.\n")
	} else {
		c.printf("Nobody was paired.\n")
	}
	return nil
}

// checkTelegram is doctor's check of the bot. It reports nothing if there is no token.
func checkTelegram(ctx context.Context, d *daemon.Daemon, report func(doctor.Check)) {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return // an earlier check has said so
	}
	check := doctor.Check{Name: "telegram", Status: doctor.Warning}
	switch status, err := telegram.Check(ctx, d.Home, version.Config.Settings); {
	case err != nil:
		check.Detail = err.Error()
	case status.Bot == "":
		return
	case !status.Paired:
		check.Detail = "@" + status.Bot + " has no owner; run `assent telegram pair`"
	default:
		check.Status, check.Detail = doctor.OK, "@"+status.Bot+" is paired"
	}
	report(check)
}
