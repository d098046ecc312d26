// Keras's networks with random weights, which make_networks.py writes. A call is as in models.mjs.
import { projectFile } from '../settings.mjs';

function network(name, shape, takesPixels = false) {
  const file = (ending) => projectFile(`build/networks/${name}.${ending}`);
  const feed = { input: 'input:0', dtype: 'float32', takesPixels, outputs: ['Identity:0'] };
  return {
    name,
    inputs: [[1, ...shape]],
    tensorscope: { model: file('pb'), ...feed },
    litert: { model: file('tflite'), ...feed },
  };
}

const IMAGE = [224, 224, 3];

export default [
  network('MobileNetV2', IMAGE),
  network('EfficientNetB0', IMAGE, true),
  network('encoder', [128, 256]),
  network('MobileNetV3Large', IMAGE, true),
  network('ResNet50', IMAGE),
];
