// There is one device, the CPU. Programs that place ops or look for a GPU run as on a machine without one.
import { OpenContext, runInside, UNCHANGED, type Entered } from '../../base/contexts.js';
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { CallSignature, keywords, labelled } from '../../tensor/keywords.js';
import { INSPECT } from '../../tensor/ndarray.js';
import { Operand } from '../../tensor/operand.js';

declare module '../../tensor/operand.js' {
  interface Operand {
    /** TensorFlow's name for the CPU. */
    readonly device: string;
  }
}

Object.defineProperty(Operand.prototype, 'device', { value: '/job:localhost/replica:0/task:0/device:CPU:0' });

const DEVICE = new CallSignature('device(deviceName, body)');

function enterDevice(name: unknown = null): Entered {
  if (name === null || typeof name === 'string' || typeof name === 'function' || name instanceof Device)
    return UNCHANGED;
  throw new InvalidArgumentError(
    `device: the name must be a string such as '/CPU:0', but is ${describe(name)}`,
  );
}

/**
 * Runs `body`. Whichever device is named, its ops run on the CPU.
 * @example
 * tf.device('/GPU:0', () => tf.add(1, 2)).device;
 */
export const device = labelled(<R>(...args: [deviceName: string | null | Device, body: () => R]): R => {
  const [name, body] = DEVICE.bindKeywords(args);
  return runInside('device', enterDevice(name), body as () => R);
}, DEVICE.text);

/**
 * `tf.device` without its callback.
 * @example
 * tf.enter.device('/CPU:0').leave();
 */
export const openDevice = keywords(
  'device(deviceName)',
  (name: string | undefined) => new OpenContext('device', enterDevice(name)),
);

export class Device {
  readonly name: string;
  readonly deviceType = 'CPU';
  readonly #kind: string;

  constructor(kind: 'Physical' | 'Logical') {
    this.#kind = kind;
    this.name = kind === 'Physical' ? '/physical_device:CPU:0' : '/device:CPU:0';
  }

  toString(): string {
    return `${this.#kind}Device(name='${this.name}', device_type='${this.deviceType}')`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

const listing = (name: string, kind: 'Physical' | 'Logical') =>
  keywords(`${name}(deviceType?)`, (deviceType: string = 'CPU'): Device[] =>
    deviceType === 'CPU' ? [new Device(kind)] : [],
  );

/**
 * The devices of a type, or of all types: one CPU.
 * @example
 * tf.config.listPhysicalDevices('GPU');
 */
export const listPhysicalDevices = listing('listPhysicalDevices', 'Physical');

/**
 * The devices of a type, or of all types: one CPU.
 * @example
 * tf.config.listLogicalDevices('GPU');
 */
export const listLogicalDevices = listing('listLogicalDevices', 'Logical');

/**
 * The devices of a type, or of all types: one CPU.
 * @example
 * tf.config.getVisibleDevices('GPU');
 */
export const getVisibleDevices = listing('getVisibleDevices', 'Physical');

const ignored = <S extends string>(signature: S) =>
  keywords(signature, (_first?: unknown, _second?: unknown): void => undefined);

/**
 * Accepted and ignored: every op runs on the CPU.
 * @example
 * tf.config.setVisibleDevices([], 'GPU');
 */
export const setVisibleDevices = ignored('setVisibleDevices(devices, deviceType?)');

/**
 * Accepted and ignored: every op runs on the CPU.
 * @example
 * tf.config.setSoftDevicePlacement(true);
 */
export const setSoftDevicePlacement = ignored('setSoftDevicePlacement(enabled)');

/**
 * Accepted and ignored: every op runs on the CPU.
 * @example
 * tf.config.experimental.setMemoryGrowth(tf.config.listPhysicalDevices()[0], true);
 */
export const setMemoryGrowth = ignored('setMemoryGrowth(device, enable)');

/**
 * Accepted and ignored: every op runs on the CPU.
 * @example
 * tf.debugging.setLogDevicePlacement(true);
 */
export const setLogDevicePlacement = ignored('setLogDevicePlacement(enabled)');
