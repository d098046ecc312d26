/** The lessons in web/lessons/order.json's order. The bundler fills this in. */
declare module '#lessons' {
  const lessons: { id: string; title: string; code: string }[];
  export default lessons;
}
