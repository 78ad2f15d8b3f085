import { branchTags } from './discriminator.ts';
import type { Graph, Makeup, Node } from './node.ts';
import type { Parts } from './parts.ts';
import type { Place } from './place.ts';
import type { Choice } from './read-children.ts';
import type { Part } from './read-part.ts';

/**
 * The choices of the `added` parts that are still open. One is closed when a branch is among `all` the parts already,
 * as when a subtype extends the base that lists it.
 */
export function openChoices(added: readonly Part[], all: readonly Part[], parts: Parts): Choice[] {
  const isTaken = (branch: Place): boolean => {
    const { where } = parts.home(branch);
    return all.some((part) => part.where === where);
  };
  return added.flatMap(({ children }) => children.choices).filter(({ branches }) => !branches.some(isTaken));
}

/** A schema merged with the places of one branch. Of its own choices, only those in `remaining` stay open. */
export function withBranch(
  makeup: Makeup,
  branch: readonly Place[],
  remaining: readonly Choice[],
  parts: Parts,
): Makeup {
  const own = parts.at(branch);
  const added = own.filter((part) => !makeup.parts.includes(part));
  const all = [...added, ...makeup.parts];
  return {
    where: own[0]?.where ?? makeup.where,
    name: own[0]?.name,
    parts: all,
    choices: [...openChoices(added, all, parts), ...remaining],
    partial: makeup.partial,
  };
}

/** The branches of the first open choice; each has the further choices as variants of its own. */
export function variantsOf(makeup: Makeup, graph: Graph): Node[] {
  const [choice, ...remaining] = makeup.choices;
  return (choice?.branches ?? []).map((branch) => {
    const tags = branchTags(makeup, branch, graph.parts);
    const tagging = tags && {
      json: { required: [tags.property], properties: { [tags.property]: { enum: [...tags.values] } } },
      where: `${branch.where}/discriminator`,
    };
    return graph.build(withBranch(makeup, tagging ? [branch, tagging] : [branch], remaining, graph.parts));
  });
}
