import { join } from "node:path";
import type { Argument, Command, Option } from "commander";
import { literal, type Shape, shapeOf } from "./shape.ts";

/** From the program that a checkout's `mishap` parses its arguments with. */
export async function loadProgram(checkout: string): Promise<Command> {
  return (await import(join(checkout, "apps/cli/src/program.ts"))).createProgram();
}

export function describeCommands({ options, commands }: Command): Shape {
  return Object.fromEntries([
    ...options.map(describeOption),
    ...commands.flatMap((command) =>
      [command.name(), ...command.aliases()].map((name) => [
        name,
        Object.fromEntries([
          ...command.registeredArguments.map(describeArgument),
          ...command.options.map(describeOption),
        ]),
      ]),
    ),
  ]);
}

function describeArgument(argument: Argument, position: number): [string, Shape] {
  return [`argument ${position + 1}`, shapeOf([...valueWords(argument), !argument.required && "optional"])];
}

function describeOption(option: Option): [string, Shape] {
  const { long, short, required, optional, mandatory, envVar } = option;
  const words = [
    !required && "switch",
    ...(required || optional ? valueWords(option) : []),
    !mandatory && "optional",
    long && short,
    envVar && `env:${envVar}`,
  ];
  return [long ?? String(short), shapeOf(words)];
}

function valueWords({ argChoices, variadic, defaultValue }: Argument | Option): (string | false)[] {
  return [
    ...(argChoices?.map((choice) => `=${choice}`) ?? ["string"]),
    variadic && "many",
    defaultValue !== undefined && `default:${literal(defaultValue)}`,
  ];
}
