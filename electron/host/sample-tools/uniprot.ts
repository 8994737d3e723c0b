import { capitalise } from '../../../shared/text/words'
import type { Tool } from '../../../shared/tools/tool'
import { ExactNumber, type Value, type ValueObject } from '../../../shared/value/value'
import { parameters, textArgument } from './arguments'
import { cycle, findingAt, processAt, SAMPLE_NOTICE, times, tissueAt } from './sample-data'

interface Protein {
  id: string
  name: string
  gene: string
  residues: number
  counts: { comments: number; features: number; references: number; links: number }
}

const PROTEINS = new Map<string, Protein>([
  [
    'P05067',
    {
      id: 'A4_HUMAN',
      name: 'Amyloid-beta precursor protein',
      gene: 'APP',
      residues: 770,
      counts: { comments: 24, features: 106, references: 45, links: 62 },
    },
  ],
  [
    'P01308',
    {
      id: 'INS_HUMAN',
      name: 'Insulin',
      gene: 'INS',
      residues: 110,
      counts: { comments: 1, features: 2, references: 1, links: 2 },
    },
  ],
])

const AMINO_ACIDS = 'ACDEFGHIKLMNPQRSTVWY'

const evidenceAt = (index: number): Value => [{ evidenceCode: 'ECO:0000269', source: 'Sample', id: `S${1000 + index}` }]

const commentAt = (index: number, { gene }: Protein): Value => ({
  commentType: cycle(['FUNCTION', 'SUBUNIT', 'TISSUE SPECIFICITY', 'DOMAIN', 'PTM', 'DISEASE'], index),
  texts: [{ value: times(3, (part) => findingAt(index * 3 + part, gene)).join(' '), evidences: evidenceAt(index) }],
})

function featureAt(index: number, { residues, counts }: Protein): Value {
  const start = 1 + Math.floor((index * (residues - 30)) / counts.features)
  return {
    type: cycle(['Region', 'Binding site', 'Natural variant', 'Helix', 'Modified residue', 'Beta strand'], index),
    location: { start: { value: start, modifier: 'EXACT' }, end: { value: start + (index % 23), modifier: 'EXACT' } },
    description: `Needed for ${processAt(index)} in ${tissueAt(index)}`,
    evidences: evidenceAt(index),
  }
}

const referenceAt = (index: number, { gene }: Protein): Value => ({
  referenceNumber: index + 1,
  citation: {
    id: `S${1000 + index}`,
    citationType: 'journal article',
    title: `${capitalise(processAt(index))} and ${gene} in ${tissueAt(index)}`,
    journal: 'Journal of Sample Data',
    publicationDate: String(1990 + (index % 35)),
    volume: String(10 + index),
  },
  referencePositions: [cycle(['FUNCTION', 'SUBCELLULAR LOCATION', 'X-RAY CRYSTALLOGRAPHY'], index)],
})

const linkAt = (index: number): Value => ({
  database: 'SampleStructures',
  id: `SS${String(index + 1).padStart(4, '0')}`,
  method: cycle(['X-ray', 'NMR', 'EM'], index),
  resolution: index % 5 === 0 ? new ExactNumber('2.0') : cycle([1.5, 1.85, 2.7], index),
  chains: `A=${index + 1}-${index + 42}`,
  obsolete: false,
  replacedBy: null,
})

function entryOf(accession: string, protein: Protein): ValueObject {
  const { id, name, gene, residues, counts } = protein
  return {
    notice: SAMPLE_NOTICE,
    primaryAccession: accession,
    uniProtkbId: id,
    annotationScore: new ExactNumber('5.0'),
    organism: { scientificName: 'Homo sapiens', commonName: 'Human', taxonId: 9606 },
    proteinDescription: { recommendedName: { fullName: { value: name } } },
    genes: [{ geneName: { value: gene } }],
    comments: times(counts.comments, (index) => commentAt(index, protein)),
    features: times(counts.features, (index) => featureAt(index, protein)),
    references: times(counts.references, (index) => referenceAt(index, protein)),
    uniProtKBCrossReferences: times(counts.links, linkAt),
    sequence: {
      value: times(residues, (index) => AMINO_ACIDS.charAt(((index * index * 31 + index * 7) % 797) % 20)).join(''),
      length: residues,
      molWeight: residues * 113,
    },
  }
}

export const uniprotTool: Tool = {
  name: 'UniProt_get_entry_by_accession',
  description: 'Gives sample data in the shape of a UniProtKB entry: a long one for P05067, a short one for P01308.',
  category: 'uniprot',
  tool_type: 'UniProtRESTTool',
  parameters: parameters({ accession: { type: 'string', description: "The entry's accession, such as P05067." } }),
  examples: [...PROTEINS.keys()].map((accession) => ({ accession })),
  run(args) {
    const accession = textArgument(args, 'accession')
    const protein = PROTEINS.get(accession)
    if (protein) return entryOf(accession, protein)
    throw new Error(`no entry ${accession} in the sample data, which has ${[...PROTEINS.keys()].join(' and ')}`)
  },
}
