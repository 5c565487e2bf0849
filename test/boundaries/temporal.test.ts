import { test } from "vitest";
import { expectLinks } from "../support/links.js";

test("TypeScript: modules of activities, factories and interfaces", () =>
  expectLinks(
    `-- activities.ts --
export async function charge() {}
export const refund = async () => {};
-- mail.ts --
export interface Mail {
  notify(): Promise<void>;
}
export const createMail = (smtp) => ({
  async notify() {},
});
export class Stock {
  async reserve() {}
}
-- other.ts --
export function charge() {}
-- worker.ts --
import { Worker } from "@temporalio/worker";
import * as activities from "./activities";
import { createMail, Stock } from "./mail";
const stock = new Stock();
Worker.create({ activities: { ...activities, ...createMail(null), hold: stock.reserve.bind(stock) } });
-- workflows.ts --
import * as wf from "@temporalio/workflow";
import type * as activities from "./activities";
import type { Mail } from "./mail";
import * as other from "./other";
const { charge, refund: undo } = wf.proxyActivities<typeof activities>({});
const mail = wf.proxyActivities<Mail>({});
const untyped = wf.proxyActivities({});
export async function order() {
  await charge();
  await mail.notify();
  await untyped.hold();
}
export async function cancel() {
  await undo();
  other.charge();
}
`,
    `workflows.ts#order -> activities.ts#charge [temporal charge]
    workflows.ts#order -> mail.ts#createMail.notify [temporal notify]
    workflows.ts#order -> mail.ts#Stock.reserve [temporal hold]
    workflows.ts#cancel -> activities.ts#refund [temporal refund]`,
  ));

test("Python and Go, by function and by name", () =>
  expectLinks(
    `-- activities.py --
from temporalio import activity

@activity.defn
async def greet(): ...

@activity.defn(name="charge-card")
async def charge(): ...

class Bank:
    @activity.defn
    async def withdraw(self): ...
-- workflows.py --
from temporalio import workflow
from temporalio.client import Client

with workflow.unsafe.imports_passed_through():
    from activities import Bank, charge, greet

@workflow.defn
class Order:
    @workflow.run
    async def run(self):
        await workflow.execute_activity(charge, 1)
        await workflow.execute_activity_method(Bank.withdraw)
        await workflow.start_activity("Ship")

async def alone():
    client = await Client.connect("temporal:7233")
    await client.execute_activity(greet, id="a")

async def given(client: Client):
    await client.start_activity("charge-card")

async def pooled(pool):
    await pool.execute_activity(greet)
-- go.mod --
module example.com/shop
-- app/activities.go --
package app

const PackName = "pack-box"

type Activities struct{}

func (a *Activities) Ship() error { return nil }
func Pack() error { return nil }
func Label() error { return nil }
-- app/workflow.go --
package app

import "go.temporal.io/sdk/workflow"

func Deliver(ctx workflow.Context) error {
	var a *Activities
	workflow.ExecuteActivity(ctx, a.Ship).Get(ctx, nil)
	workflow.ExecuteLocalActivity(ctx, Label)
	workflow.ExecuteActivity(ctx, PackName)
	workflow.ExecuteActivity(ctx, "unheard")
	return run(ctx, "greet")
}
func Repack(ctx workflow.Context) { workflow.ExecuteActivity(ctx, Pack) }
func run(ctx workflow.Context, name string) error { return workflow.ExecuteActivity(ctx, name).Get(ctx, nil) }
-- worker/main.go --
package main

import (
	"example.com/shop/app"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
)

func main() {
	w := worker.New(nil, "shop", worker.Options{})
	w.RegisterActivity(&app.Activities{})
	w.RegisterActivityWithOptions(app.Pack, activity.RegisterOptions{Name: app.PackName})
}
`,
    `workflows.py#Order.run -> activities.py#charge [temporal charge-card]
    workflows.py#Order.run -> activities.py#Bank.withdraw [temporal withdraw]
    workflows.py#Order.run -> app/activities.go#Activities.Ship [temporal Ship]
    workflows.py#alone -> activities.py#greet [temporal greet]
    workflows.py#given -> activities.py#charge [temporal charge-card]
    app/workflow.go#Deliver -> app/activities.go#Activities.Ship [temporal Ship]
    app/workflow.go#Deliver -> app/activities.go#Label [temporal Label]
    app/workflow.go#Deliver -> app/activities.go#Pack [temporal pack-box]
    app/workflow.go#Deliver -> activities.py#greet [temporal greet]
    app/workflow.go#Repack -> app/activities.go#Pack [temporal pack-box]`,
  ));
