// The bundler fills these in, in web/lessons/order.json's order.

declare module '#lessons' {
  const lessons: { id: string; title: string; code: string }[];
  export default lessons;
}

declare module '#python-lessons' {
  export { default } from '#lessons';
}
