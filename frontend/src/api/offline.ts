/** An exported HTML file holds its result, and answers the explorer's requests from that. */
import { api, type Schemas } from "./client";

interface Packed {
  view: Schemas["View"];
  credit: string | null;
  about: Schemas["About"];
  networks: Record<string, Schemas["NetworkOut"]>;
  tables: Record<string, Schemas["Table"]>;
  modules: Schemas["Modules"];
  methods: Schemas["Methods"];
  samples?: Schemas["Samples"];
  values?: number[][];
  cuts?: number[][];
  evidence?: Record<string, Schemas["Evidence"]>;
}

const holder = globalThis.document?.getElementById("result");
export const offline = Boolean(holder);

export async function openOffline() {
  const bytes = Uint8Array.from(atob(holder!.textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const packed = (await new Response(unpacked).json()) as Packed;
  api.use({
    async onRequest({ request }) {
      const found = await lookUp(packed, request);
      const detail = "This file does not hold that. Open the result on the genewire server.";
      return found ? Response.json(found) : Response.json({ detail }, { status: 404 });
    },
  });
  return packed;
}

async function lookUp(packed: Packed, request: Request) {
  const { pathname, searchParams } = new URL(request.url);
  const asked = (key: string) => searchParams.get(key) ?? "";
  const place = (id: string) => packed.networks.links!.genes.indexOf(id);
  const route = pathname.split("/").at(-1);
  switch (route) {
    case "about":
    case "modules":
    case "methods":
    case "samples":
      return packed[route];
    case "network":
      return packed.networks[asked("relation")];
    case "table":
      return packed.tables[asked("name")];
    case "evidence":
      return packed.evidence?.[asked("row")];
    case "values": {
      const { genes } = (await request.json()) as Schemas["GenesIn"];
      return packed.values && genes.map((id) => packed.values![place(id)]);
    }
    case "profile": {
      const [gene, samples] = [place(asked("gene")), packed.samples?.columns.sample];
      return samples && { samples, values: packed.values![gene], cuts: packed.cuts![gene] };
    }
  }
}
