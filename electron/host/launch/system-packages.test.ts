import { expect, it } from 'vitest'
import { missingPackages } from './system-packages'

const COMPLETE = { ldd: 'libnss3.so => /lib/libnss3.so', 'xvfb-run': '', xauth: '', 'fc-list': 'a font' }
const LIBRARIES = ['libnss3', 'libgbm1', 'libxss1', 'fonts-dejavu-core']
const FOR_TESTS = { virtualDisplay: true, cjkFonts: true }

it.each([
  [COMPLETE, FOR_TESTS, []],
  [{}, {}, []],
  [{}, FOR_TESTS, ['xvfb', 'xauth', 'fontconfig', 'fonts-wqy-microhei']],
  [{ ldd: 'libnss3.so => not found' }, {}, ['libgtk-3-0', 'libasound2', ...LIBRARIES]],
  [{ ldd: 'libnss3.so => not found', 'apt-cache': 'Package: x' }, {}, ['libgtk-3-0t64', 'libasound2t64', ...LIBRARIES]],
])('a system that answers %j, needing %j, lacks %j', (outputs: Record<string, string>, needs, missing) => {
  expect(missingPackages('electron', needs, (program) => outputs[program])).toEqual(missing)
})
