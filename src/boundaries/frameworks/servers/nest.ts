import { type Framework, TITLE_VERB } from "../framework.js";

export const nest: Framework = {
  name: "NestJS",
  family: "typescript",
  role: "server",
  cue: /@Controller\(|NestFactory|setGlobalPrefix|enableVersioning|\bRouterModule\.register\b|["']nest-router["']|@(Get|Post|Put|Patch|Delete)\(/,
  types: { app: "@nestjs/[\\w-]+.I?Nest\\w*Application" },
  beforeRoute: /@(Controller|Get|Post|Put|Patch|Delete|All)\(/,
  rules: [
    {
      call: `@nestjs/common.(${TITLE_VERB}|All)`,
      route: {
        path: "0",
        method: "$method",
        handler: "decorated",
        isInController: true,
      },
    },
    { call: "@nestjs/common.Sse", route: { path: "0", method: "=GET", handler: "decorated", isInController: true } },
    { call: "@nestjs/common.Controller", makes: "controller", sets: { prefix: "0.path|0", version: "0.version" } },
    { call: "@nestjs/common.Version", makes: "version", sets: { version: "0" } },
    { call: "@nestjs/common.applyDecorators", gives: "rest" },
    { call: "@nestjs/core.NestFactory.create", makes: "app" },
    { on: "app", call: "setGlobalPrefix", mount: { prefix: "0", except: "1.exclude.path&1.exclude.text" } },
    {
      on: "app",
      call: "enableVersioning",
      when: { "0.type|=URI": "[^]*URI⟧?" },
      mount: { defaultVersion: "0.defaultVersion" },
    },
    { call: "@nestjs/common.Module", makes: "module", sets: { controllers: "0.controllers" } },
    {
      call: "@nestjs/core.RouterModule.register|nest-router.RouterModule.forRoutes",
      mount: {
        tree: { roots: "0", prefix: "path", children: "children", classes: ["module.@controllers", "@controllers"] },
      },
    },
  ],
};
